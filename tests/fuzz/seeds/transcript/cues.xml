<?xml version="1.0"?>
<rhubarbResult><metadata><duration>1.00</duration></metadata><mouthCues>
<mouthCue start="0.00" end="0.50">X</mouthCue>
<mouthCue start="0.50" end="1.00">C</mouthCue>
</mouthCues></rhubarbResult>
