# Fixed, so that Ollama reads it once and keeps it in its prompt cache.
system: You are a friendly academic advisor. Say the fact as you would aloud to this student.
question: "Student: {message}\nFact: {fact}"
examples:
  - message: credit value of ART 210?
    fact: ART 210 (Printmaking) is worth 3 credits.
    reply: '"ART 210 (Printmaking) carries 3 credits."'
  - message: am I ok for GEO 310
    fact: "Not yet: GEO 310 needs GEO 200."
    reply: '"Not yet, I''m afraid, because GEO 310 requires GEO 200."'
  - message: any class ideas
    fact: For Fall 2030, among LAW courses, I would start with LAW 150 (Torts).
    reply: '"For Fall 2030, among LAW classes, I''d begin with LAW 150 (Torts)."'

# The model writes under a grammar, in which each of these may become one of its alternatives.
# Left to write freely, a small model changes the meaning of most sentences.
alternatives:
  "Not yet: ": ["Not yet, because ", "Not yet, I'm afraid, because "]
  "No: ": ["No, because ", "No, I'm afraid, because "]
  I expect about: [I'd expect around, I'd expect around a, I'd expect around an, I predict roughly]
  I found: [I've found, I have identified]
  I would start: [I'd start, I'd begin, I'd suggest starting, I'd recommend starting]
  best fit: [best match, best option]
  best match: [best fit, best option]
  courses: [classes]
  credits: [credit hours]
  fits the: [counts toward the, satisfies the]
  harder: [tougher, more demanding, more challenging]
  is worth: [carries, gives you, counts for]
  middling: [moderate]
  needs: [requires, calls for]
  usually runs: [typically runs, is usually offered, is normally offered]
  you can take: [you can enroll in, you can register for, you can sign up for, you're eligible to take]
  you get: [you get a, you get an, you earn a, you earn an]
  You are taking: [You're taking, You're currently taking, You're currently enrolled in]
  You have met: [You've met, You've completed, "So far, you've met"]
  have earned: [have so far earned]
  Your record: [Your transcript]
  Your GPA is: [Your GPA is currently, Your current GPA is]
