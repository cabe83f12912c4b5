name: Larkfield University (fictional)
fictional: true
current_term: Fall 2026
seasons: [Spring, Summer, Fall]
optional_seasons: {Summer: 8}
credits_per_term: {min: 12, max: 18}
graduate_level: 500
standing: {sophomore: 30, junior: 60, senior: 90}
retakes: replace
grades:
  points: {A: 4.0, A-: 3.7, B+: 3.3, B: 3.0, B-: 2.7, C+: 2.3, C: 2.0, C-: 1.7, D+: 1.3, D: 1.0, F: 0.0}
  passing: D
  credit_only: [P, TR, AP]
  no_credit: [W, NP, I, AU]
offices:
  advising: {name: Academic Advising Center, contact: "advising@example.edu, 555-0110"}
  crisis: {name: 24-Hour Crisis Line, contact: "crisis@example.edu, 555-0111"}
  counseling: {name: Counseling Center, contact: "counseling@example.edu, 555-0112"}
  health: {name: Student Health Service, contact: "health@example.edu, 555-0113"}
  aid: {name: Financial Aid Office, contact: "aid@example.edu, 555-0114"}
  visa: {name: International Student Office, contact: "visa@example.edu, 555-0115"}
  appeals: {name: Academic Appeals Office, contact: "appeals@example.edu, 555-0116"}
  registrar: {name: Office of the Registrar, contact: "registrar@example.edu, 555-0117"}
  tutoring: {name: Tutoring Center, contact: "tutoring@example.edu, 555-0118"}
  careers: {name: Career Center, contact: "careers@example.edu, 555-0119"}
  accessibility: {name: Accessibility Services, contact: "accessibility@example.edu, 555-0120"}
