title: How-to notes
description: Short instructions for common tasks. A linked folder, with a resource for each file.
uri: notes://{+path}
link: ../../notes
