# A fictional program.
code: BIO
name: Biology, BS
kind: major
credits: 120
min_gpa: 2.0
requirements:
- name: Introductory science
  all: [BIO 110, BIO 120, BIO 130]
- name: Mathematics and statistics
  all:
  - any: [MATH 115, MATH 121]
  - STAT 120
- name: Biology core
  all: [BIO 210, BIO 220, BIO 230, BIO 310]
- name: Biology electives
  credits: 18
  from: [BIO 3xx, BIO 4xx]
- name: Capstone
  all: [BIO 490]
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
