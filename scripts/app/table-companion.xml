<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-table-companion">
    <comment>Table Companion game</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="table-companion"/>
    <glob pattern="*.companion"/>
  </mime-type>
</mime-info>
