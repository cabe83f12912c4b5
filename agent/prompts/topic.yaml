system: >-
  Copy from the student's message the few words that name what they enjoy or want to study. Leave
  it empty if they name nothing. Answer in JSON.
question: "{message}"
examples:
  - message: my shifts moved so I have a gap, and the best day I ever had was digging up fossils, what could I add
    reply: '{"topic": "fossils"}'
  - message: my uncle is a dentist and says to hurry up, and enrolment opens soon, so what could I add
    reply: '{"topic": ""}'
