# A fictional program.
code: WRIT-MINOR
name: Writing minor
kind: minor
requirements:
- name: Writing foundations
  all: [WRIT 101, WRIT 201]
- name: Genres
  credits: 6
  from: [WRIT 2xx]
- name: Upper-level writing
  credits: 6
  from: [WRIT 3xx, WRIT 4xx]
