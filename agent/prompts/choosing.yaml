system: >-
  A student wrote to their academic advisor. Pick the option that says what the student wants.
  Answer in JSON.
question: "Message: {message}\nOptions:\n{options}"
