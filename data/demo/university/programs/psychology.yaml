# A fictional program.
code: PSYC
name: Psychology, BA
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Foundations and methods
  all:
  - PSYC 100
  - any: [STAT 120, STAT 100]
  - PSYC 210
  - PSYC 310
- name: Breadth in psychology
  courses: 4
  from: [PSYC 220, PSYC 230, PSYC 240, PSYC 250, PSYC 260, PSYC 270]
- name: Psychology electives
  credits: 15
  from: [PSYC 3xx, PSYC 4xx]
- name: Capstone
  all: [PSYC 490]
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
