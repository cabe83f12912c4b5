# A fictional program.
code: MATH
name: Mathematics, BS
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Calculus
  all: [MATH 121, MATH 122, MATH 221]
- name: Mathematics core
  all: [MATH 215, MATH 240, MATH 250, MATH 320, MATH 330]
- name: Computing
  all:
  - any: [CS 110, STAT 110]
- name: Mathematics electives
  credits: 15
  from: [MATH 3xx, MATH 4xx]
- name: Capstone
  all: [MATH 490]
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
