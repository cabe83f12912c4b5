# The colour of a card's badge, by its words in lower case. Any other badge is grey.
good: [required, eligible, open to you, complete, completed, step up]
blue: [in progress, conditional, "open to you, with conditions", "eligible: conditional"]
warn:
  - ask first
  - needs checking
  - to check
  - "eligible: unknown"
  - estimate
  - repeat
  - consolidate first
  - finish the retake
  - not offered then
  - falling gpa
  - gateway course
  - off track
  - lms warning
bad:
  - urgent
  - problem
  - not eligible
  - "eligible: no"
  - not open to you yet
  - would earn no credit
  - ruled out
  - low gpa
