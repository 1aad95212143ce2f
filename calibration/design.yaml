# Cases for `xp-gate calibrate`, written and labelled by a model. docs/calibration.md explains the form.
format: 1
mode: design
cases:
  - id: design-en-reset
    concern: technical
    defect: Anyone who knows a user's address can compute the token and take over the account.
    text: |
      # Password reset

      ## Request
      `POST /reset` takes an email address and always answers 202, whether or not the account exists.
      It is limited to 3 requests an hour for each address and 20 for each IP.
      <passage>
      We store only the token's SHA-256 and mail an HTTPS link, built from the configured host name.

      ## Completion
      A token expires after 30 minutes. One transaction deletes it and saves the new Argon2id hash.
      All of the user's sessions and other tokens are then revoked, and the user is told by mail.

      ## Rollout
      The feature ships behind a flag. Mail failures are retried and raise an alert.
    defective: |
      The token is the MD5 of the address and the current date, encoded as base64url.
    clean: |
      The token is 32 bytes from the system's CSPRNG, encoded as base64url.

  - id: design-en-carts
    concern: architecture
    defect: The cart lives in one replica's memory, so five requests in six do not see it and each deploy loses it.
    text: |
      # Shopping carts

      ## Context
      The shop runs as six replicas behind a round-robin load balancer, and is deployed several times a day.
      A signed-in customer's cart must last for 30 days.

      ## Design
      The cart module owns all cart data and offers `get`, `setQuantity` and `clear`.
      The customer's id comes from the session. A cart holds at most 100 lines, each of 1 to 99 items.
      <passage>
      Prices are not stored: checkout reads them from the catalogue.
      Each write is atomic for its line, and a nightly job removes carts idle for 30 days.

      ## Rollout
      We expect 50 writes a second, and will load-test at 500 before turning the flag on.
    defective: |
      Carts are kept in a map, keyed by customer, in the memory of the replica that takes the request.
    clean: |
      Carts are kept in a table, keyed by customer, in the shop's replicated PostgreSQL database.

  - id: design-en-rename
    concern: feasibility
    defect: The old column is dropped while the old version still reads it, which breaks it and rules out a rollback.
    text: |
      # Renaming users.mail to users.email

      The table has 2 million rows. Deploys are rolling, so old and new pods serve together for 20 minutes.
      There must be no downtime. Schema changes use a 2-second lock timeout and are retried.

      ## Steps
      1. Add the nullable column `email`, and a trigger that keeps the two columns equal on every write.
      2. Backfill in batches of 1,000, pausing when replica lag passes 5 seconds.
      3. Check that no row differs, then build the unique index on `email` concurrently.
      <passage>

      ## Rollback
      In the week after the deploy, redeploy the previous version. The plan is rehearsed on a copy of production.
    defective: |
      4. Drop `mail` and the trigger, then start the deploy of the version that uses only `email`.
    clean: |
      4. Deploy the version that uses only `email`; a week later, drop the trigger and `mail`.

  - id: design-en-webhooks
    concern: technical
    defect: An event is acknowledged before it is stored, so a crash or a deploy loses a payment for good.
    text: |
      # Payment webhooks

      The provider resends an event for three days, until it gets a 200. No payment may be lost or booked twice.

      ## Receiving
      The handler checks the HMAC of the raw body in constant time, and rejects signatures older than 5 minutes.
      The provider signs each attempt anew.
      <passage>

      ## Booking
      A worker takes each event and books it in one transaction, under a unique key on the event's id.
      Events for one payment may come in any order, so the worker fetches the payment's present state first.
      A failed event is retried with backoff. After ten tries it is parked, and the on-call engineer is paged.

      ## Load
      The peak is 20 events a second; a worker books 200.
    defective: |
      It answers 200 at once, then appends the event to an in-memory list that the worker drains.
    clean: |
      It commits the event to the `inbox` table that the worker drains, then answers 200.

  - id: design-en-previews
    concern: feasibility
    defect: The fleet converts 4 documents a second and 30 arrive, so the queue grows without end.
    text: |
      # Document previews

      ## Goal
      Show a preview within a minute of an upload. Uploads arrive at 30 a second all day, and at 40 at the peak.

      ## Design
      The upload service puts each file's id on a durable queue. A worker renders the first page in a sandbox
      with no network, a 10-second limit and 512 MB, and stores the image under the file's id and permissions.
      A job that fails three times goes to a dead-letter queue, and the file shows a plain icon.

      ## Capacity
      A worker renders one document at a time, in 2 seconds on average, as measured on last month's uploads.
      <passage>
      An alert fires when the oldest job has waited 30 seconds.
    defective: |
      We will run a fixed pool of 8 workers on spare nodes, which the approved budget covers.
    clean: |
      We will run a fixed pool of 120 workers on spare nodes, which the approved budget covers.

  - id: design-en-plugins
    concern: architecture
    defect: The shared core imports each of its plugins, which makes a cycle and defeats their separate release.
    text: |
      # Export formats as plugins

      ## Goal
      Teams add and release an export format without a change to, or a release of, the `report-core` package.

      ## Structure
      `report-core` defines the `Exporter` interface: a unique `name`, and `write(rows, stream)`.
      Each format is an in-house package that depends on `report-core` and implements that interface.
      <passage>
      An unknown format is a 400. An exporter that throws fails only its own request, and is logged.

      ## Compatibility
      The interface follows semantic versioning, and a shared contract test runs in every format's CI.
      CSV moves first, with its output compared byte for byte against today's.
    defective: |
      `report-core` depends on every format's package and picks one in a hard-coded switch on the name.
    clean: |
      The application lists the formats that it wants and hands them to `report-core` at start-up.

  - id: design-zh-stock
    concern: technical
    defect: Stock is read and written back with no lock or condition, so concurrent orders oversell.
    text: |
      # 下单扣减库存

      ## 目标
      多实例并发下单时不得超卖。峰值每秒 200 单，每单一种商品，数量为 1 至 99。

      ## 方案
      <passage>
      扣减与创建订单在同一个 MySQL 事务（读已提交）中完成，库存不足则回滚。
      订单表对请求号建唯一索引，重试时返回原订单。
      超时未支付的订单以条件更新关单，并在同一事务中归还库存；关单后到账的款项自动退回。

      ## 上线
      先按三倍峰值压测，再灰度放量；每日对账，有差异即告警。
    defective: |
      先用不加锁的查询读出库存，在应用内减去购买数量，再把结果直接写回。
    clean: |
      用一条带“库存不小于购买数量”条件的 UPDATE 原子扣减，并检查影响行数。

  - id: design-zh-tenants
    concern: architecture
    defect: The cache key lacks the tenant, so one tenant is served another's customer.
    text: |
      # 客户详情缓存

      ## 背景
      所有租户共用一套 Redis。客户编号在各租户内从 1 自增，租户间数据必须隔离。详情页允许一分钟的延迟。

      ## 方案
      缓存只由客户服务读写，租户编号取自已验证的令牌，读缓存前先鉴权。
      未命中时按租户和客户编号查库并回填，30 秒过期；更新提交后删除缓存。
      <passage>

      ## 运维
      Redis 超时 50 毫秒即直接查库，压测表明数据库可承受全部流量。
      通过开关灰度上线，并监控命中率。
    defective: |
      缓存键为 `customer:{客户编号}`，值为详情的 JSON。
    clean: |
      缓存键为 `customer:{租户编号}:{客户编号}`，值为详情的 JSON。

  - id: design-zh-backup
    concern: feasibility
    defect: The backups are on the disk whose loss they must survive.
    text: |
      # 订单库备份方案

      ## 目标
      主机或磁盘彻底损坏后，两小时内恢复，最多丢失五分钟数据。库大小为 80 GB。

      ## 备份
      每天凌晨做一次全量物理备份，WAL 至少每分钟归档一次，均保留 30 天。
      <passage>
      备份全部加密，密钥由跨地域的 KMS 托管。

      ## 恢复
      在备用主机上还原全量备份并重放 WAL，再切换域名，实测共需 50 分钟。
      每月演练一次并校验数据。备份失败或归档延迟超过三分钟时，电话通知值班人员。
    defective: |
      备份和归档只存放在数据库主机数据盘的 `/data/backup` 目录下。
    clean: |
      备份和归档直接写入异地的对象存储，并开启防删除锁定。

  - id: design-zh-events
    concern: architecture
    defect: The event is sent before the commit and never taken back, so points are given for orders that rolled back.
    text: |
      # 订单完成后发放积分

      ## 目标
      订单完成后五分钟内发放积分，不得多发或漏发。退款沿用现有的扣回流程。

      ## 方案
      订单服务与积分服务各有独立的数据库，只通过持久化消息队列通信。
      <passage>
      积分服务在一个事务中写流水并加积分，流水按订单号唯一，提交后才确认消息。
      消费失败时退避重试，十次后转入死信队列并告警。

      ## 运维
      峰值每秒 50 条，积压超过两分钟即告警。通过开关灰度上线。
    defective: |
      订单服务先发出完成消息，再提交订单事务；事务回滚时，已发出的消息照常消费。
    clean: |
      订单服务在订单事务中写入发件箱表，由后台任务投递，失败则重试直至队列确认。

  - id: design-zh-firmware
    concern: feasibility
    defect: Every lock is flashed at once over its only image, so one bad release bricks the fleet with no way back.
    text: |
      # 智能门锁固件升级

      ## 背景
      在网门锁 20 万台，上门维修每台 150 元。闪存可容纳两份固件。

      ## 下载
      固件由离线私钥签名，经 CDN 分发，支持断点续传。
      门锁校验签名、型号和版本号，任一不符即丢弃。

      ## 发布
      <passage>
      仅在电量高于 50% 且门锁空闲时安装，用户密码所在的分区不受影响。

      ## 监控
      门锁上报升级结果，成功率或在线率低于 99% 时告警，并暂停发布。
    defective: |
      新版本在同一时刻推送给全部门锁，直接覆盖正在使用的固件，不保留旧版本。
    clean: |
      新版本按 1%、10%、100% 分批推送，写入备用分区，自检失败则自动切回旧版本。
