title: 接口文档
description: 示例商城的 HTTP 接口文档，每个模块一份。
uri: docs://api/{+path}
link: ../docs
