# A fictional program.
code: HIST-MINOR
name: History minor
kind: minor
requirements:
- name: Survey and method
  all:
  - any: [HIST 101, HIST 102, HIST 111, HIST 112]
  - HIST 200
- name: Regions and themes
  credits: 6
  from: [HIST 2xx]
- name: Upper-level history
  credits: 6
  from: [HIST 3xx, HIST 4xx]
