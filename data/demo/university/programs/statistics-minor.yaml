# A fictional program.
code: STAT-MINOR
name: Statistics minor
kind: minor
requirements:
- name: Statistics foundations
  all:
  - any: [STAT 120, STAT 200]
  - STAT 210
  - STAT 220
- name: Upper-level statistics
  credits: 9
  from: [STAT 3xx, STAT 4xx]
