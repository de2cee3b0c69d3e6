<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.impulselab.ImpulseLab</id>
  <name>Impulse Lab</name>
  <summary>See how a 2D physics engine works</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Impulse Lab runs its own physics engine one phase at a time, and draws what really happened:
      bounding boxes, quadtree splits, separating axes and impulses, beside charts of energy and
      velocity.
    </p>
    <p>It has a course of guided lessons, a sandbox with ready demos, and a presenter mode.</p>
  </description>
  <launchable type="desktop-id">impulselab.desktop</launchable>
  <provides>
    <binary>impulselab</binary>
    <binary>impulselab-sim</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
