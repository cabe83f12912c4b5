# A fictional program.
code: CS
name: Computer Science, BS
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Programming foundations
  all:
  - CS 110
  - CS 120
  - any: [CS 150, MATH 215]
  - CS 210
  - CS 220
- name: Mathematics
  all:
  - MATH 121
  - MATH 122
  - MATH 240
  - any: [STAT 200, STAT 310, MATH 360]
- name: Computer science core
  all: [CS 240, CS 310, CS 320, CS 340]
- name: Computer science electives
  credits: 15
  from: [CS 3xx, CS 4xx]
- name: Capstone
  all: [CS 490]
- name: First-year writing
  all: [WRIT 101]
- name: Writing across the curriculum
  credits: 9
  from:
  - {attribute: Writing}
  shares: true
- name: Humanities
  credits: 6
  from:
  - {attribute: Humanities}
  shares: true
- name: Social science
  credits: 6
  from:
  - {attribute: Social Science}
  shares: true
- name: Natural science
  credits: 6
  from:
  - {attribute: Natural Science}
  shares: true
- name: Quantitative reasoning
  credits: 3
  from:
  - {attribute: Quantitative}
  shares: true
- name: Upper-level work
  credits: 30
  from: ['* 3xx', '* 4xx']
  shares: true
