<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridfall">
    <comment>Gridfall mod, pack or theme</comment>
    <sub-class-of type="application/zip"/>
    <icon name="gridfall"/>
    <glob pattern="*.gridfall"/>
  </mime-type>
  <mime-type type="application/x-gridfall-replay">
    <comment>Gridfall replay</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridfall"/>
    <glob pattern="*.replay"/>
  </mime-type>
</mime-info>
