# Shorthand of particular student systems and catalogues, put into the words that the grammar reads.
# Each entry is a regular expression as in lexicon.yaml and its replacement. A third expression, where
# given, must be found in the text for the entry to apply.

# On the whole text, before it is cut into sentences.
text:
  - ['\bw/ ?(?=a |an |min|grade|[A-D]\b)', 'with ']
  - [' ?(?:\u2265|>=) ?', ' at least ']
  - [' ?\|\| ?', ' or ']
  - ['(?<=\d)(cps?)\b', ' \1']
  - ['[.,]? ([2-9])\. ', ', (\1) ', '(?:^|: )1\. .* 2\. ']
  - ['(?:^|(?<=: ))1\. (?=.* \(2\) )', '(1) ']
  - ['\bcourse or test: ', '']
  - [' (?-i:May) not be taken concurrently(?:\.|(?=\)|$| (?:and|or) ))', '']
  - ['(?<=be taken concurrently)\.(?=\)| (?-i:and|or) )', '']
  - ['(?<=\d)([A-Z]?)\^(<grade_letter>)', '\1 (\2 or better)']
  - ['(?<=\d)([A-Z]?) (?-i:UG|GR) (<grade_letter>)', '\1 (\2 or better)']
  - [' (?-i:FOR LEVEL [A-Z]{2})\b', '']
  - ['(?<=\d)([A-Z]?)\*(?!\d)', '\1 (may be taken concurrently)', &footnote '(?<!\w)\* ?(?:[\w ]{0,40} )?(?:may|can) be taken concurrently\.?$']
  - [*footnote, '']
  - ['(?<![\w-])(?-i:CR|C): ', 'Corequisite: ', &initials '^(?-i:PR|P): ']
  - [*initials, 'Prerequisite: ']
  - ['(?:(?:take|complete) one (?:set|option): )?\b(?:set|option) (?:1|a): ', 'either (a) ', '\b(?:set|option) (?:2|b): ']
  - ['[.;,]?(?: or)? (?:set|option) (?:2|b): ', ', or (b) ']
  - ['[.;,]?(?: or)? (?:set|option) (?:3|c): ', ', or (c) ']
  - ['[.;,]?(?: or)? (?:set|option) (?:4|d): ', ', or (d) ']
  - ['\btake (<count>) courses?; from courses?', '\1 of']

# On one sentence, in which each course is masked.
sentence:
  - ['<grade_options>|<those_who_passed>', '']
  - ['(?<=\bor), (with [^,;]+), (<course>)', ' \2 \1']
  - ['(?<=<course>) ?[(\[]((?!A\))<grade_letter>|(?-i:P)|[0-4]\.\d)[)\]](?= ?(?:[,;)\]]|$| (?:and|or)\b))', ' (grade of \1)']
  - ['(<course>) \((<advice_after>)\)', '(\1 \2)', '^(?!.*(?:\bor\b|/|<choose>))']
  - ['(?<=<course>) with (<grade_core> <advice_after>|a recommended <grade_core>)', ' (\1)']
  - ['(<concurrent_before> <course>),? and (?=<course> with <grade_core>)', '\1; ']
  - ['(?<=<course>),? (?:then|followed by) (?=<course>)', ' and ']
  - ['\b(?:a|the) combination of (?=<course> and <course>)', 'both ']
  - ['\bboth (<course>)/(<course>)(?! and|/)', '(\1 and \2)']
  - ['(?:the )?(<course>)/(<course>) (?:sequence|series)\b', '(\1 and \2)']
  - ['(?<=<course>) ?/ ?(?=<course>)', ' and ', '\b(?:pairs|sequences):|\((?:all|both) required\)']
  - [' \((?:all|both) required\)|(?<=taken) and passed\b', '']
  - [', which <no_concurrency>| \(<no_concurrency>\)', '']
  - ['(<count> courses?) with (<grade_core>) from\b', '\2 in \1 from']
  - ['(<count>) units? in \{([^{}]*)\}', '(\1 of \2)']
  - ['\b(one of):? (<grade_core>) in (?=<code_list>(?:;|$))', '\2 in \1 ']
  - ['^credit with (<grade_core>) or (<enrolment>) (?:for|in)', '\1 in credit or \2 in']
  - ['^exempt(?:ion)? from,? or (?:successful )?completion of,? ([^;]*)', '\1, or exemption']
  - ['\bgraduate(?:/| or )professional\b', 'graduate']
