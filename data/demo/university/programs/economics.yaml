# A fictional program.
code: ECON
name: Economics, BA
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Principles
  all: [ECON 101, ECON 102]
- name: Mathematics and statistics
  all:
  - any: [MATH 121, MATH 115]
  - any: [STAT 120, STAT 200]
- name: Economics core
  all: [ECON 210, ECON 220, ECON 320]
- name: Economics electives
  credits: 18
  from: [ECON 3xx, ECON 4xx]
- name: Capstone
  all: [ECON 490]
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
