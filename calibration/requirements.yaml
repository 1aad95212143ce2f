# Cases for `xp-gate calibrate`, written and labelled by a model. docs/calibration.md explains the form.
format: 1
mode: requirements
cases:
  - id: requirements-en-search
    concern: feasibility
    defect: The speed criterion has no number, load or method, so nobody can test it.
    text: |
      # Requirement: find an order by number

      A support agent, signed in with the existing support role, looks up one order while a customer is on the phone.
      The search uses the existing orders API. Searching by name is out of scope.

      - AC-1: Given an order's 10-digit number, the page shows its status, items and total.
      - AC-2: Spaces are ignored. Any other input shows "Enter 10 digits".
      - AC-3: An unknown number shows "No such order".
      <passage>
      - AC-5: If the API fails or takes over 5 seconds, the page shows "Try again" and keeps the input.
      - AC-6: A user without the support role gets a 403 and no order data.
    defective: |
      - AC-4: The search must feel fast enough to most people, even when the system is rather busy.
    clean: |
      - AC-4: In the staging load test, at 20 searches a second, 95% of results show within 1 second.

  - id: requirements-en-shipping
    concern: technical
    defect: The fee bands overlap from $40 to $50, so such an order has two fees.
    text: |
      # Requirement: shipping fee at checkout

      A shopper sees the shipping fee before paying. We ship only within the US, in dollars, by one method.
      The subtotal is the price of the items after discounts and before tax, in whole cents.

      <passage>
      - AC-2: The fee has a line of its own on the checkout page and on the receipt.
      - AC-3: When the cart or a discount changes, the fee is worked out again before payment is possible.
      - AC-4: The server works out the fee, and charges the one that the shopper last saw or asks again.
      - AC-5: An empty cart shows no fee and cannot be checked out.

      Refunds and tax rules do not change.
    defective: |
      - AC-1: The fee is $5.00 for a subtotal under $50.00, and $0.00 for a subtotal of $40.00 or more.
    clean: |
      - AC-1: The fee is $5.00 for a subtotal under $50.00, and $0.00 for a subtotal of $50.00 or more.

  - id: requirements-en-newsletter
    concern: architecture
    defect: The criterion for R2 checks a colour, so no criterion shows that the mail stops.
    text: |
      # Requirement: leave the newsletter

      A subscriber can stop the weekly newsletter without signing in. Receipts and joining again are out of scope.

      - R1: Every newsletter has a personal link to leave.
      - R2: A subscriber who leaves gets no further newsletter.
      - R3: Errors change nothing.

      ## Acceptance criteria
      - AC-1 (R1): The link holds an unguessable token, never expires, and opens a page with a Confirm button.
      - AC-2 (R1): Confirm shows "You have left", also when it is pressed again.
      <passage>
      - AC-4 (R3): An unknown token shows "Link not valid", and a failed save shows "Try again"; the list is unchanged.
    defective: |
      - AC-3 (R2): The Confirm button is shown in the brand's blue, with the company logo above it.
    clean: |
      - AC-3 (R2): After Confirm, no newsletter is sent to that address, even one already queued.

  - id: requirements-en-tickets
    concern: feasibility
    defect: The gate must work with no network, yet each scan waits on the central server.
    text: |
      # Requirement: scan tickets at the gate

      A steward checks QR tickets with the one company handheld at a site that has no network of any kind.
      Sales and refunds close the day before, when the handheld is set up at the office.

      <passage>
      - AC-2: A valid, unused ticket shows green within 1 second, and is marked as used.
      - AC-3: A used ticket shows red, with the time of its first scan. An unknown or refunded one shows "Not valid".
      - AC-4: When a code cannot be read, the steward can type its number, with the same results.
      - AC-5: Used marks survive a restart.

      If the handheld fails, stewards follow the existing paper procedure.
    defective: |
      - AC-1: Each scan is checked by a live call to the ticket server at head office.
    clean: |
      - AC-1: Each scan is checked against the full ticket list, loaded at set-up.

  - id: requirements-en-payslips
    concern: technical
    defect: Any employee can download any colleague's payslip.
    text: |
      # Requirement: download a payslip

      Employees get their confidential payslips from the staff portal, which already has single sign-on.
      Payroll already stores one PDF for each employee and month. Former employees are out of scope.

      - AC-1: The page lists the employee's payslips of the last 24 months, newest first, or "No payslips yet".
      - AC-2: Choosing a month downloads payroll's PDF, unchanged.
      - AC-3: A visitor who is not signed in is sent to the sign-in page.
      - AC-4: If payroll fails or takes over 10 seconds, the page shows "Try again later".
      - AC-5: Each attempt goes to the existing audit log, with user, payslip and time.
      <passage>
    defective: |
      - AC-6: When a signed-in user puts another staff number in the URL, the portal serves that person's PDF.
    clean: |
      - AC-6: When a signed-in user puts another staff number in the URL, the portal answers 404.

  - id: requirements-zh-leave
    concern: architecture
    defect: Leave of more than three and up to five days has no approver.
    text: |
      # 需求：年假审批

      员工在现有人事系统中申请年假，按整数工作日计。每人的主管和总监均已配置，且不是本人。撤销与代审批不在本期范围。

      - AC-1：天数小于 1、超过余额或日期与未驳回的申请重叠时，拒绝提交并提示原因。
      - AC-2：提交成功即冻结相应余额，状态为“待审批”。
      <passage>
      - AC-4：通过则扣除冻结的余额，驳回则释放，均以站内信通知员工。
      - AC-5：两个工作日未处理时，每天以站内信提醒审批人。
    defective: |
      - AC-3：不超过 3 天的申请仅由主管审批，超过 5 天的仅由总监审批。
    clean: |
      - AC-3：不超过 3 天的申请仅由主管审批，超过 3 天的仅由总监审批。

  - id: requirements-zh-sms
    concern: technical
    defect: A four-digit code with unlimited tries and no expiry can be guessed.
    text: |
      # 需求：短信验证码登录

      已注册用户用大陆手机号登录，沿用现有短信网关和会话机制。注册与换号不在本期范围。

      - AC-1：同一号码每分钟限发 1 条、每天 10 条，同一 IP 每小时 20 条，超限提示“请稍后再试”。
      <passage>
      - AC-3：验证码正确则进入首页，该码随即作废；重发后旧码作废。
      - AC-4：验证码错误或已作废时提示“验证码无效”。
      - AC-5：未注册号码不发短信，页面提示与已注册的相同。
      - AC-6：网关故障时提示改用密码登录。
    defective: |
      - AC-2：验证码为 4 位随机数字，长期有效，输错后可以不限次数地重试。
    clean: |
      - AC-2：验证码为 6 位随机数字，5 分钟内有效，输错 5 次即作废。

  - id: requirements-zh-export
    concern: feasibility
    defect: The criterion for the file's content names no columns or format, so it cannot be built or tested.
    text: |
      # 需求：导出月度账单

      财务专员在后台按自然月（北京时间）导出已支付订单，用于对账。数据取自现有订单库，每月至多 5 万条。

      - AC-1：仅财务角色可导出，其他角色返回 403。
      - AC-2：可选最近 12 个已结束的月份，按支付时间归属。
      - AC-3：文件为 xlsx，每单一行，5 万条在 30 秒内生成。
      <passage>
      - AC-5：当月无订单时只含表头；导出失败时提示重试，不产生文件。

      退款单和定时导出不在本期范围。
    defective: |
      - AC-4：文件包含一些常用的相关字段等，内容尽量全面，以大家满意为准。
    clean: |
      - AC-4：各列依次为订单号、支付时间、实付金额（元，两位小数），按订单号升序。

  - id: requirements-zh-rooms
    concern: architecture
    defect: Two bookings for one room and time both succeed, which defeats the stated goal.
    text: |
      # 需求：预订会议室

      已登录员工在线预订会议室，目标是同一房间同一时段只归一人。房间列表取自现有行政系统，周期预订不在本期范围。

      - AC-1：可预订未来 14 天内的时段（北京时间），以半小时为单位，最长 4 小时，否则拒绝并提示原因。
      - AC-2：成功后，预订显示在房间日历上；首尾相接不算重叠。
      - AC-3：仅预订人可在开始前取消，时段随即释放。
      <passage>
      - AC-5：保存失败时提示重试，不占用时段。
    defective: |
      - AC-4：同一房间的时段重叠时（含同时提交），各笔预订均成功，并各自收到确认。
    clean: |
      - AC-4：同一房间的时段重叠时（含同时提交），仅最先保存的成功，其余提示“已被预订”。

  - id: requirements-zh-refund
    concern: technical
    defect: The limit is for each refund and ignores earlier ones, so an order can be refunded more than was paid.
    text: |
      # 需求：订单部分退款

      客服可对支付后 90 天内的订单多次退款，经现有支付网关原路退回。仅支持人民币，优惠券不退。

      - AC-1：仅客服角色可操作，须填写原因，并记入审计日志。
      <passage>
      - AC-3：金额不合规或订单超期时，拒绝并提示原因。
      - AC-4：同一订单的退款逐笔处理，重复提交同一请求只退一次。
      - AC-5：网关确认后显示“已退款”，拒绝则显示“失败”；超时显示“处理中”，每分钟查询，一天未果转人工。
    defective: |
      - AC-2：每笔至少 0.01 元，至多为订单实付金额，此前已退和处理中的金额不计入限额。
    clean: |
      - AC-2：每笔至少 0.01 元，至多为订单实付金额减去此前已退和处理中的金额。
