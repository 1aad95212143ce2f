# Cases for `xp-gate calibrate`, written and labelled by a model. docs/calibration.md explains the form.
format: 1
mode: code-walkthrough
cases:
  - id: diff-en-python
    concern: technical
    defect: The name is formatted into the SQL, which allows injection.
    message: Look customers up by name for the search box
    text: |
      @@ shop/customers.py
       def count(db):
           return db.execute("SELECT count(*) FROM customers").fetchone()[0]
      +
      +
      +def find_by_name(db, name):
      +    """Up to 50 customers with exactly the name that the user typed."""
      <passage>
      +    return rows.fetchall()
      @@ tests/test_customers.py
       from shop import customers
      +
      +
      +def test_find_by_name(db):
      +    db.execute("INSERT INTO customers (id, name) VALUES (1, 'Ada')")
      +    assert customers.find_by_name(db, "Ada") == [(1, "Ada")]
      +    assert customers.find_by_name(db, "Bob") == []
    defective: |
      +    rows = db.execute(f"SELECT id, name FROM customers WHERE name = '{name}' ORDER BY id LIMIT 50")
    clean: |
      +    rows = db.execute("SELECT id, name FROM customers WHERE name = ? ORDER BY id LIMIT 50", (name,))

  - id: diff-en-typescript
    concern: technical
    defect: The page count rounds down, so the last, partly filled page is never offered.
    message: Count the pages of the order list
    text: |
      @@ src/paging.ts
       export const PAGE_SIZE = 20;
      +
      +/** How many pages it takes to show every row. An empty list has one page. */
      +export function pageCount(rows: number): number {
      +  if (!Number.isInteger(rows) || rows < 0) throw new RangeError(`bad row count: ${rows}`);
      <passage>
      +}
      @@ src/paging.test.ts
      +import { expect, test } from "vitest";
      +import { pageCount } from "./paging";
      +
      +test("counts pages", () => {
      +  expect([0, 1, 20, 40].map(pageCount)).toEqual([1, 1, 1, 2]);
      +  expect(() => pageCount(-1)).toThrow(RangeError);
      +});
    defective: |
      +  return Math.max(1, Math.floor(rows / PAGE_SIZE));
    clean: |
      +  return Math.max(1, Math.ceil(rows / PAGE_SIZE));

  - id: diff-en-go
    concern: technical
    defect: The missing-key path returns with the mutex held, so every later call hangs.
    message: Let a download ticket be used only once
    text: |
      @@ tickets/store.go
       package tickets

       import "sync"

       type Store struct {
       	mu    sync.Mutex
       	files map[string]string
       }
      +
      +// Take returns a ticket's file and forgets the ticket. Handlers call it concurrently.
      +func (s *Store) Take(ticket string) (string, bool) {
      +	s.mu.Lock()
      +	file, ok := s.files[ticket]
      +	if !ok {
      <passage>
      +	}
      +	delete(s.files, ticket)
      +	s.mu.Unlock()
      +	return file, true
      +}
      @@ tickets/store_test.go
      +package tickets
      +
      +import "testing"
      +
      +func TestTakeOnce(t *testing.T) {
      +	s := Store{files: map[string]string{"t": "a.pdf"}}
      +	file, _ := s.Take("t")
      +	if _, again := s.Take("t"); file != "a.pdf" || again {
      +		t.Fatal(file, again)
      +	}
      +}
    defective: |
      +		return "", false
    clean: |
      +		s.mu.Unlock()
      +		return "", false

  - id: diff-en-kubernetes
    concern: feasibility
    defect: The rollout may stop all four pods before a new one is ready, so each deploy is an outage.
    message: Speed up checkout deploys, still with no downtime
    text: |
      @@ deploy/checkout.yaml
       apiVersion: apps/v1
       kind: Deployment
       metadata:
         name: checkout
       spec:
      -  replicas: 4
      +  replicas: 4 # Peak traffic needs three. The cluster has room for eight.
         strategy:
           type: RollingUpdate
      -    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
      <passage>
         selector:
           matchLabels: { app: checkout }
         template:
           metadata:
             labels: { app: checkout }
           spec:
             containers:
               - name: checkout
                 image: checkout:2.14.0
                 readinessProbe:
                   httpGet: { path: /ready, port: 8080 }
    defective: |
      +    rollingUpdate: { maxSurge: 0, maxUnavailable: 4 }
    clean: |
      +    rollingUpdate: { maxSurge: 4, maxUnavailable: 0 }

  - id: diff-en-ruby
    concern: architecture
    defect: The new action goes round the account scope that the rest uses, so any user can read any invoice.
    message: Offer an invoice as a PDF
    text: |
      @@ app/controllers/invoices_controller.rb
       class InvoicesController < ApplicationController
         before_action :authenticate_user!

         def show
           render json: current_account.invoices.find(params[:id])
         end
      +
      +  def download
      <passage>
      +    send_data invoice.pdf, type: :pdf, filename: "invoice-#{invoice.id}.pdf"
      +  end
       end
      @@ config/routes.rb
       Rails.application.routes.draw do
      -  resources :invoices, only: :show
      +  resources(:invoices, only: :show) { get :download, on: :member }
       end
      @@ test/integration/download_test.rb
      +require "test_helper"
      +
      +class DownloadTest < ActionDispatch::IntegrationTest
      +  test "sends the PDF" do
      +    sign_in users(:ada)
      +    get download_invoice_path(invoices(:adas))
      +    assert_equal invoices(:adas).pdf, response.body
      +  end
      +end
    defective: |
      +    invoice = Invoice.find(params[:id])
    clean: |
      +    invoice = current_account.invoices.find(params[:id])

  - id: diff-en-rust
    concern: feasibility
    defect: The optional setting is unwrapped, so every present deployment panics at start-up after the release.
    message: Let operators choose the size of the connection pool
    text: |
      @@ src/main.rs
       mod server;

      +fn parse_size(text: &str) -> Option<u32> {
      +    text.parse().ok().filter(|size| (1..=100).contains(size))
      +}
      +
       fn main() {
      -    server::run(10);
      +    // Optional. Today's deployments do not set it, and keep their 10 connections.
      <passage>
      +    server::run(parse_size(&setting).expect("POOL_SIZE must be from 1 to 100"));
       }
      +
      +#[test]
      +fn takes_one_to_a_hundred() {
      +    assert_eq!(["1", "100"].map(parse_size), [Some(1), Some(100)]);
      +    assert_eq!(["0", "101", "ten"].map(parse_size), [None; 3]);
      +}
    defective: |
      +    let setting = std::env::var("POOL_SIZE").unwrap();
    clean: |
      +    let setting = std::env::var("POOL_SIZE").unwrap_or("10".into());

  - id: diff-zh-java
    concern: technical
    defect: Strings are compared by reference, so a status that was parsed from a callback never counts as paid.
    message: 根据支付回调的状态判断是否已付款
    text: |
      @@ src/main/java/pay/Callback.java
       package pay;

       /** 已验签的支付回调，由 JSON 反序列化得到。 */
       public record Callback(String orderId, String status) {
      +    /** 仅 SUCCESS 表示已付款；状态缺失时视为未付款。 */
      +    public boolean isPaid() {
      <passage>
      +    }
       }
      @@ src/test/java/pay/CallbackTest.java
      +package pay;
      +
      +import static org.junit.jupiter.api.Assertions.*;
      +import org.junit.jupiter.api.Test;
      +
      +class CallbackTest {
      +    @Test
      +    void onlySuccessIsPaid() {
      +        assertTrue(new Callback("1", "SUCCESS").isPaid());
      +        assertFalse(new Callback("1", "CLOSED").isPaid());
      +        assertFalse(new Callback("1", null).isPaid());
      +    }
      +}
    defective: |
      +        return status == "SUCCESS";
    clean: |
      +        return "SUCCESS".equals(status);

  - id: diff-zh-sql
    concern: feasibility
    defect: The backfill has no condition, so it overwrites the language that every user chose.
    message: 为尚未选择语言的员工补上默认语言
    text: |
      @@ migrations/0042_default_locale.sql
      +-- PostgreSQL。staff 表约 3000 行，其中约 200 行的 locale 为空。
      +-- 应用已把空值当作 zh-CN，且不再写入空值，因此新旧版本都不受影响。
      +-- 撤销方法：去掉 locale 的 NOT NULL 约束和默认值。
      +BEGIN;
      +SET LOCAL lock_timeout = '2s';
      +
      +ALTER TABLE staff ALTER COLUMN locale SET DEFAULT 'zh-CN';
      <passage>
      +ALTER TABLE staff ALTER COLUMN locale SET NOT NULL;
      +
      +COMMIT;
    defective: |
      +UPDATE staff SET locale = 'zh-CN';
    clean: |
      +UPDATE staff SET locale = 'zh-CN' WHERE locale IS NULL;

  - id: diff-zh-c
    concern: technical
    defect: A name of exactly the buffer's size passes the check, and its terminator is written past the end.
    message: 支持通过配网报文设置设备名称
    text: |
      @@ src/device.c
       #include <string.h>

       static char device_name[32];

       const char *get_name(void) { return device_name; }
      +
      +/* 仅在主循环中调用。data 指向报文中的 len 个字节，不含结束符。
      + * 成功返回 0；名称不合法时返回 -1，原名称不变。 */
      +int set_name(const char *data, size_t len) {
      +    if (data == NULL || len == 0) return -1;
      <passage>
      +    if (memchr(data, '\0', len) != NULL) return -1;
      +    memmove(device_name, data, len);
      +    device_name[len] = '\0';
      +    return 0;
      +}
      @@ tests/device_test.c
      +#include <assert.h>
      +#include "../src/device.c"
      +
      +int main(void) {
      +    assert(set_name("lamp", 4) == 0);
      +    assert(set_name("", 0) == -1);
      +    assert(strcmp(get_name(), "lamp") == 0);
      +}
    defective: |
      +    if (len > sizeof device_name) return -1;
    clean: |
      +    if (len >= sizeof device_name) return -1;

  - id: diff-zh-shell
    concern: feasibility
    defect: A failed test run is ignored, so the script publishes a broken release.
    message: 发布前先跑测试，测试不通过则不得发布
    text: |
      @@ scripts/release.sh
       #!/usr/bin/env bash
       set -euo pipefail
       cd "$(dirname "$0")/.."

       if [[ -n "$(git status --porcelain)" ]]; then
         echo "工作区有未提交的改动，请先提交。" >&2
         exit 1
       fi

       npm ci
       npm run build
      +
      +# 测试针对构建产物运行，所以放在构建之后；约需两分钟。
      +echo "正在运行测试……"
      <passage>
      +
       npm publish
      -echo "完成"
      +echo "发布完成。"
    defective: |
      +npm test || echo "测试未通过。" >&2
    clean: |
      +npm test || { echo "测试未通过。" >&2; exit 1; }

  - id: diff-zh-node
    concern: architecture
    defect: A published response field is renamed, which breaks the released apps that read it.
    message: 用户接口增加 displayName 字段
    text: |
      @@ src/api/v1/user.js
       // v1 的响应由已发布的手机客户端直接读取，客户端无法强制升级。
       // 客户端会忽略不认识的字段。name 必填，nickname 可为空。
       export function toResponse(user) {
      +  const displayName = user.nickname || user.name;
      -  return { id: user.id, name: user.name };
      <passage>
       }
      @@ test/user.test.js
      +import assert from "node:assert/strict";
      +import test from "node:test";
      +import { toResponse } from "../src/api/v1/user.js";
      +
      +test("优先显示昵称，没有则显示姓名", () => {
      +  const user = { id: 1, name: "张三" };
      +  assert.equal(toResponse(user).displayName, "张三");
      +  assert.equal(toResponse({ ...user, nickname: "小张" }).displayName, "小张");
      +});
    defective: |
      +  return { userId: user.id, displayName };
    clean: |
      +  return { id: user.id, name: user.name, displayName };
