# Cases for `xp-gate calibrate`, written and labelled by a model. docs/calibration.md explains the form.
# Both twins have the same specification. The defective one lacks the code, the test, a real assertion or the right limit.
format: 1
mode: acceptance
cases:
  - id: acceptance-en-coupon
    concern: architecture
    defect: No code looks at the coupon's last day.
    text: |
      # Coupons

      ## Acceptance criteria
      - A valid coupon takes its amount off the total.
      - A coupon that is used up is refused.
      - A coupon is refused after its last day.
    cause: "A coupon is refused after its last day."
    unchanged:
      shop/coupon.py: |
        def apply(coupon, total, today):
            if coupon["uses_left"] == 0:
                raise ValueError("refused")
        <passage>
            return max(0, total - coupon["amount"])
      tests/test_coupon.py: |
        import pytest
        from shop.coupon import apply


        def test_takes_amount_off():
            assert apply({"amount": 5, "uses_left": 1, "last_day": 10}, 20, today=10) == 15


        def test_used_up():
            with pytest.raises(ValueError):
                apply({"amount": 5, "uses_left": 0, "last_day": 10}, 20, today=1)


        def test_expired():
            with pytest.raises(ValueError):
                apply({"amount": 5, "uses_left": 1, "last_day": 10}, 20, today=11)
    defective: |2
          if coupon["amount"] < 0:
              raise ValueError("refused")
    clean: |2
          if today > coupon["last_day"]:
              raise ValueError("refused")

  - id: acceptance-en-upload
    concern: technical
    defect: The limit is 50 MiB where the criterion says 5, and the test follows the constant.
    text: |
      # Avatar uploads

      ## Acceptance criteria
      - A file of up to 5 MiB is accepted, and a larger one is refused.
      - A file that is no PNG is refused.
    cause: "A file of up to 5 MiB is accepted, and a larger one is refused."
    unchanged:
      src/avatar.ts: |
        const MIB = 1024 * 1024;
        <passage>

        export function accepts(file: { type: string; bytes: number }): boolean {
          return file.type === "image/png" && file.bytes <= LARGEST;
        }
      src/avatar.test.ts: |
        import { expect, test } from "vitest";
        import { accepts, LARGEST } from "./avatar";

        test("size", () => {
          expect(accepts({ type: "image/png", bytes: 5 * 1024 * 1024 })).toBe(true);
          expect(accepts({ type: "image/png", bytes: LARGEST + 1 })).toBe(false);
        });

        test("type", () => {
          expect(accepts({ type: "image/gif", bytes: 1 })).toBe(false);
        });
    defective: |2
      export const LARGEST = 50 * MIB;
    clean: |2
      export const LARGEST = 5 * MIB;

  - id: acceptance-en-slug
    concern: feasibility
    defect: No test has a title that ends in punctuation or space.
    text: |
      # Slugs

      ## Acceptance criteria
      - A slug is the title in lower case, with one hyphen between words.
      - A slug never ends in a hyphen.
    cause: "A slug never ends in a hyphen."
    unchanged:
      slug/slug.go: |
        package slug

        import (
            "regexp"
            "strings"
        )

        var gap = regexp.MustCompile(`[^a-z0-9]+`)

        func Make(title string) string {
            joined := gap.ReplaceAllString(strings.ToLower(title), "-")
            return strings.TrimRight(joined, "-")
        }
      slug/slug_test.go: |
        package slug

        import "testing"

        func TestMake(t *testing.T) {
            for title, want := range map[string]string{
                "Hello  Big World": "hello-big-world",
        <passage>
            } {
                if got := Make(title); got != want {
                    t.Errorf("Make(%q) = %q, want %q", title, got, want)
                }
            }
        }
    defective: |2
              "Ready, Set": "ready-set",
    clean: |2
              "Ready, Set!": "ready-set",

  - id: acceptance-en-queue
    concern: feasibility
    defect: The test of a full queue compares a value with itself.
    text: |
      # A bounded queue

      ## Acceptance criteria
      - Items leave in the order in which they came.
      - Pushing onto a full queue returns false.
    cause: "Pushing onto a full queue returns false."
    unchanged:
      src/lib.rs: |
        use std::collections::VecDeque;

        pub struct Queue { items: VecDeque<u32>, capacity: usize }

        impl Queue {
            pub fn new(capacity: usize) -> Self { Queue { items: VecDeque::new(), capacity } }

            pub fn push(&mut self, item: u32) -> bool {
                if self.items.len() == self.capacity { return false; }
                self.items.push_back(item);
                true
            }

            pub fn pop(&mut self) -> Option<u32> { self.items.pop_front() }
        }
      tests/queue.rs: |
        use bounded::Queue;

        #[test]
        fn keeps_order() {
            let mut queue = Queue::new(2);
            queue.push(1);
            queue.push(2);
            assert_eq!((queue.pop(), queue.pop()), (Some(1), Some(2)));
        }

        #[test]
        fn refuses_when_full() {
            let mut queue = Queue::new(1);
            queue.push(1);
            let accepted = queue.push(2);
        <passage>
        }
    defective: |2
          assert_eq!(accepted, accepted);
    clean: |2
          assert_eq!(accepted, false);

  - id: acceptance-en-overdraft
    concern: feasibility
    defect: The only test of an overdraft is disabled.
    text: |
      # Withdrawals

      ## Acceptance criteria
      - A withdrawal lowers the balance by its amount.
      - A withdrawal of more than the balance throws an exception.
    cause: "A withdrawal of more than the balance throws an exception."
    unchanged:
      src/main/java/Account.java: |
        public class Account {
            long cents;

            Account(long cents) { this.cents = cents; }

            void withdraw(long amount) {
                if (amount > cents) throw new IllegalStateException("insufficient funds");
                cents -= amount;
            }
        }
      src/test/java/AccountTest.java: |
        import static org.junit.jupiter.api.Assertions.*;

        import org.junit.jupiter.api.*;

        class AccountTest {
            @Test
            void lowersTheBalance() {
                Account account = new Account(100);
                account.withdraw(30);
                assertEquals(70, account.cents);
            }

        <passage>
            @Test
            void refusesAnOverdraft() {
                assertThrows(IllegalStateException.class, () -> new Account(100).withdraw(101));
            }
        }
    defective: |2
          @Disabled("overdraft")
    clean: |2
          @Tag("overdraft")

  - id: acceptance-en-shipping
    concern: feasibility
    defect: The test stubs the very method that decides on free shipping.
    text: |
      # Shipping

      ## Acceptance criteria
      - Shipping costs 5 for an order below 50.
      - Shipping is free for an order of 50 or more.
    cause: "Shipping is free for an order of 50 or more."
    unchanged:
      lib/order.rb: |
        Order = Struct.new(:total) do
          def shipping
            total >= 50 ? 0 : 5
          end
        end
      spec/order_spec.rb: |
        require "order"

        RSpec.describe Order do
          it "charges a small order" do
            expect(Order.new(49).shipping).to eq(5)
          end

          it "ships a large order free" do
            order = Order.new(50)
        <passage>
            expect(order.shipping).to eq(0)
          end
        end
    defective: |2
          allow(order).to receive(:shipping).and_return(0)
    clean: |2
          allow(order).to receive(:shipping).and_call_original

  - id: acceptance-en-admin
    concern: architecture
    defect: The guard exists, but the delete route does not use it.
    text: |
      # Deleting users

      ## Acceptance criteria
      - A request to `DELETE /users` from an admin gets 204.
      - A request to `DELETE /users` from anyone else gets 403.
    cause: "A request to `DELETE /users` from anyone else gets 403."
    unchanged:
      src/guard.js: |
        export const adminOnly = (handler) => (request) => (request.role === "admin" ? handler(request) : { status: 403 });
      src/routes.js: |
        import { adminOnly } from "./guard.js";

        const removeUser = () => ({ status: 204 });
        const listAudit = () => ({ status: 200 });

        export const routes = {
          "GET /audit": adminOnly(listAudit),
        <passage>
        };
      test/routes.test.js: |
        import assert from "node:assert/strict";
        import test from "node:test";
        import { routes } from "../src/routes.js";

        test("an admin deletes", () => {
          assert.equal(routes["DELETE /users"]({ role: "admin" }).status, 204);
        });

        test("a guest is refused everywhere", () => {
          for (const route of Object.values(routes)) assert.equal(route({ role: "guest" }).status, 403);
        });
    defective: |2
        "DELETE /users": removeUser,
    clean: |2
        "DELETE /users": adminOnly(removeUser),

  - id: acceptance-zh-lockout
    concern: technical
    defect: The account locks after six failures, where the criterion says five.
    text: |
      # 登录锁定

      ## 验收标准
      - 连续失败 5 次后，账号被锁定。
      - 登录成功后，失败次数清零。
    cause: "连续失败 5 次后，账号被锁定。"
    unchanged:
      auth/lockout.py: |
        <passage>


        class Account:
            failures = 0

            def record(self, succeeded):
                self.failures = 0 if succeeded else self.failures + 1

            @property
            def locked(self):
                return self.failures >= MAX_FAILURES
      tests/test_lockout.py: |
        from auth.lockout import MAX_FAILURES, Account


        def test_locks():
            account = Account()
            for _ in range(4):
                account.record(False)
            assert not account.locked
            for _ in range(MAX_FAILURES - 4):
                account.record(False)
            assert account.locked


        def test_resets():
            account = Account()
            account.record(False)
            account.record(True)
            assert account.failures == 0
    defective: |2
      MAX_FAILURES = 6
    clean: |2
      MAX_FAILURES = 5

  - id: acceptance-zh-phone
    concern: architecture
    defect: No code masks the phone number.
    text: |
      # 导出客户

      ## 验收标准
      - 导出的每一行依次是姓名和手机号，以逗号分隔。
      - 手机号的第 4 到 7 位显示为星号。
    cause: "手机号的第 4 到 7 位显示为星号。"
    unchanged:
      export/row.go: |
        package export

        func Row(name, phone string) string {
        <passage>
            return name + "," + shown
        }
      export/row_test.go: |
        package export

        import (
            "strings"
            "testing"
        )

        func TestOrder(t *testing.T) {
            if got := Row("张三", "13800001234"); !strings.HasPrefix(got, "张三,138") {
                t.Errorf("got %q", got)
            }
        }

        func TestMask(t *testing.T) {
            if got := Row("张三", "13800001234"); !strings.HasSuffix(got, "138****1234") {
                t.Errorf("got %q", got)
            }
        }
    defective: |2
          shown := phone[:3] + phone[3:7] + phone[7:]
    clean: |2
          shown := phone[:3] + "****" + phone[7:]

  - id: acceptance-zh-cart
    concern: feasibility
    defect: The test of merging calls expect with no matcher, so it asserts nothing.
    text: |
      # 购物车

      ## 验收标准
      - 加入新商品后，购物车里有一件该商品。
      - 重复加入同一商品时，数量累加。
    cause: "重复加入同一商品时，数量累加。"
    unchanged:
      src/cart.ts: |
        export type Cart = Record<string, number>;

        export function add(cart: Cart, sku: string): Cart {
          return { ...cart, [sku]: (cart[sku] ?? 0) + 1 };
        }
      src/cart.test.ts: |
        import { expect, test } from "vitest";
        import { add } from "./cart";

        test("新商品", () => {
          expect(add({}, "茶")).toEqual({ 茶: 1 });
        });

        test("重复加入", () => {
          const cart = add({ 茶: 1 }, "茶");
        <passage>
        });
    defective: |2
        expect(cart.茶 === 2);
    clean: |2
        expect(cart.茶).toBe(2);

  - id: acceptance-zh-refund
    concern: feasibility
    defect: No test asks for a refund after the seventh day.
    text: |
      # 退款

      ## 验收标准
      - 签收后 7 天内（含第 7 天）可以退款。
      - 签收超过 7 天的订单不能退款。
    cause: "签收超过 7 天的订单不能退款。"
    unchanged:
      src/main/kotlin/Refund.kt: |
        fun mayRefund(daysSinceDelivery: Int): Boolean {
            if (daysSinceDelivery > 7) return false
            return daysSinceDelivery >= 0
        }
      src/test/kotlin/RefundTest.kt: |
        import kotlin.test.*

        class RefundTest {
            @Test
            fun withinAWeek() {
                assertTrue(mayRefund(0))
                assertTrue(mayRefund(7))
            }

            @Test
            fun outsideTheWindow() {
        <passage>
            }
        }
    defective: |2
              assertFalse(mayRefund(-1))
    clean: |2
              assertFalse(mayRefund(8))

  - id: acceptance-zh-page
    concern: technical
    defect: The page size is capped at 1000, where the criterion says 100.
    text: |
      # 分页

      ## 验收标准
      - 未指定每页条数时，默认为 20。
      - 每页条数超过 100 时，按 100 处理。
    cause: "每页条数超过 100 时，按 100 处理。"
    unchanged:
      src/lib.rs: |
        <passage>

        pub fn page_size(asked: Option<u32>) -> u32 {
            asked.unwrap_or(20).min(LARGEST_PAGE)
        }
      tests/page.rs: |
        use paging::{page_size, LARGEST_PAGE};

        #[test]
        fn default_size() {
            assert_eq!(page_size(None), 20);
        }

        #[test]
        fn capped() {
            assert_eq!(page_size(Some(100)), 100);
            assert_eq!(page_size(Some(5000)), LARGEST_PAGE);
        }
    defective: |2
      pub const LARGEST_PAGE: u32 = 1000;
    clean: |2
      pub const LARGEST_PAGE: u32 = 100;
