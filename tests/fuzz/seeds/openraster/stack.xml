<?xml version="1.0" encoding="UTF-8"?>
<image version="0.0.5" w="24" h="20">
<stack>
<layer name="shade" src="data/a.png" x="4" y="2" opacity="0.5" composite-op="svg:multiply"/>
<stack name="head" opacity="0.8" isolation="isolate" composite-op="svg:src-over">
<layer name="hole" src="data/b.png" x="12" y="10" composite-op="svg:dst-out"/>
<layer name="mouth A" src="data/b.png" x="-3" y="9" visibility="hidden"/>
<layer name="blush" src="data/b.png" x="8" y="0" alpha-preserve="true"/>
<layer name="face" src="./data/a.png" x="2" y="1"/>
</stack>
<stack name="left arm" isolation="auto">
<layer name="light" src="data/a.png" x="10" y="-6" composite-op="svg:hue"/>
</stack>
<layer name="body" src="data/a.png" x="0" y="0"/>
</stack>
</image>
