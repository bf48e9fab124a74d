height: 200
width: 100
skeleton:
- loc: &middle
  - 50
  - 100
  name: root
  parent: null
- {loc: *middle, name: hip}
- {loc: [50, 40], name: neck}
- {loc: [80, 70.5], name: left_elbow}
- {loc: [40, 190], name: right_foot}
