title: 接口文档
description: 示例商城的 HTTP 接口文档，每个模块一份。
uri: docs://api/{+path}
link: ../docs
questions:
  - ask: 如何查询支付状态？
    picks: docs://api/payment.md
  - ask: 令牌过期了怎么刷新？
    picks: docs://api/authentication.md
