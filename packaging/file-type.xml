<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cuebook">
    <comment>Cuebook workspace</comment>
    <comment xml:lang="zh_CN">Cuebook 工作区</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="cuebook-studio"/>
    <glob pattern="*.cuebook"/>
  </mime-type>
</mime-info>
