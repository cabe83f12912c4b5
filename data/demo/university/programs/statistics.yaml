# A fictional program.
code: STAT
name: Statistics, BS
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Mathematics
  all: [MATH 121, MATH 122, MATH 221, MATH 240]
- name: Statistics core
  all:
  - any: [STAT 120, STAT 200]
  - STAT 210
  - STAT 220
  - any: [STAT 310, MATH 360]
  - STAT 311
  - STAT 320
- name: Statistics electives
  credits: 12
  from: [STAT 3xx, STAT 4xx]
- name: Capstone
  all: [STAT 490]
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
