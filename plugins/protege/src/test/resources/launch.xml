<?xml version="1.0" encoding="UTF-8"?>
<!-- For Protégé's launcher. DesktopIT puts each bundle in the folder of its start level. -->
<launch>
  <frameworkProperties>
    <property name="org.osgi.framework.bootdelegation" value="sun.*,com.sun.*"/>
  </frameworkProperties>
  <bundles><search path="level1"/></bundles>
  <bundles><search path="level2"/></bundles>
  <bundles><search path="level3"/></bundles>
  <bundles><search path="level4"/></bundles>
  <bundles><search path="plugins"/></bundles>
</launch>
