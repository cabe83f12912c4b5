# The differences from a tool's sentence that are let through. Entries are regular expressions for whole words.

# Said for warmth or flow. They state nothing.
asides: >-
  it (?:looks|seems) like|i (?:have )?(?:found|identified)|i am afraid|unfortunately|sorry|good question|well|so far|just so you know
  |based on your record|according to your record|according to the catalog(?:ue)?|in total|a total of
  |a|an|the|that|which|there|is|are|course|courses|class|classes|also|actually|currently|because|as
  |current(?= gpa)|considered|grade|semester|due to its|due to|with its|on campus|here

# Each on the right may stand for the word on the left.
same:
  about: around|roughly|approximately
  can: (?:are|is|will be) (?:able|eligible) to
  credits: credit hours|credits?
  expect: anticipate|predict|am expecting|would expect
  fit: match|choice|option
  fits: counts towards?|fulfills|satisfies|meets
  get: got|earn|receive|score
  harder: tougher|more (?:difficult|challenging|demanding)
  goes: moves|changes
  in: for|during
  leads: leads on
  medium: middling|moderate|moderately
  met: completed|fulfilled|satisfied
  need: needs|requires?|calls for
  record: transcript
  runs: (?:is )?offered|run|operates|takes place
  start: begin|(?:suggest|recommend) (?:starting|beginning)
  take: enroll in|register for|sign up for
  taking: enrolled in
  usually: typically|normally|generally
  worth: carr(?:y|ies)|counts for|gives you|is worth
