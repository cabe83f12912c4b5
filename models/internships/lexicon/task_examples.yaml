# Model-written, model-labelled training data for the task classifier that works out of the box.
# `verbs` are the verbs that most often open a task of the category. They also tell the posting
# reader which sentences describe work.
analysis:
  verbs: [analyze, analyse, calculate, compute, estimate, forecast, model, quantify, tabulate, reconcile, compile, interpret, sort, classify, verify, simulate, mine, profile, visualize, compare, derive, aggregate, predict, code, audit]
  tasks:
    - Analyze product usage data to find out why customers leave
    - Run statistical tests on the results of pricing experiments
    - Build financial models that forecast next year's revenue
    - Calculate loads and stresses on a footbridge
    - Estimate the labor and material costs of a renovation
    - Clean and aggregate survey responses in spreadsheets
    - Reconcile ledger entries against bank statements
    - Train and tune machine learning models on labeled images
    - Query the warehouse with SQL to answer business questions
    - Interpret laboratory results to spot abnormal patterns
    - Perform root cause analysis of production failures
    - Verify the accuracy of figures on invoices and claims
    - Compute dosages, fees or interest owed
    - Analyze market trends and competitors' pricing
    - Create dashboards and visualizations of key metrics
    - Compile statistics on enrollment and sales
    - Measure parts and work out their dimensions and tolerances
    - Analyze soil, water or blood samples for chemical content
    - Apply mathematical and statistical methods to large datasets
    - Sort and classify incoming mail and records
    - Review operational data to identify inefficiencies
    - Assess financial risk using historical data
    - Diagnose illness from symptoms and test results
    - Check calculations and data for errors and inconsistencies
    - Simulate circuit behavior under different loads
    - Analyze malware samples and security logs
    - Derive insights from customer data
    - Develop predictive models and machine learning algorithms
    - Plot results and look for trends
    - Determine the value of properties from recent sales
    - Process payroll figures and deductions
    - Evaluate experimental data to test a hypothesis
design:
  verbs: [design, create, develop, prototype, draft, sketch, draw, invent, architect, devise, compose, illustrate, brainstorm, redesign, conceptualize, formulate, innovate, animate, craft, adapt, customize, edit]
  tasks:
    - Design wireframes and mockups for a mobile app
    - Create logos, posters and other graphics for campaigns
    - Draft mechanical parts and assemblies in CAD
    - Design printed circuit boards and analog circuits
    - Prototype new product concepts
    - Develop a new curriculum and lesson materials
    - Write original stories, scripts and advertising copy
    - Draw site plans, maps and architectural layouts
    - Architect a scalable system for storing events
    - Design experiments and research protocols
    - Develop new methods for measuring air quality
    - Compose music and choreograph performances
    - Brainstorm ideas for new features
    - Sketch garments and select fabrics and colors
    - Create video and photo content for social media
    - Design digital logic blocks for a processor
    - Develop novel algorithms for route finding
    - Prepare diagrams, blueprints and technical drawings
    - Devise testing procedures for new equipment
    - Modify existing designs to cut weight and cost
    - Lay out pages, displays and exhibits
    - Design user interfaces and interaction flows
    - Develop recipes and menus
    - Create marketing materials and brochures
    - Develop models of ecological systems
    - Design heating, drainage and power systems for buildings
    - Edit film footage into a finished piece
    - Develop technical specifications and standards for a product
    - Design databases and software applications
    - Invent processes that reduce industrial waste
documentation:
  verbs: [document, record, write, log, file, prepare, complete, enter, transcribe, summarize, catalog, archive, submit, fill, issue, process, keep, publish, type, register, report, update]
  tasks:
    - Write technical documentation for internal tools
    - Record test results in the lab notebook
    - Maintain accurate records of client visits
    - Prepare weekly status reports
    - Take minutes at meetings
    - Enter orders into the database
    - File contracts and scan paperwork
    - Complete forms, permits and applications
    - Keep logs of repairs and hours worked
    - Document requirements, processes and procedures
    - Write up research findings for publication
    - Update patient charts and medical histories
    - Prepare invoices and process payments
    - Collect fees and issue receipts
    - Draft slides and briefing notes
    - Write tutorials and reference pages
    - Draft letters, memos and other correspondence
    - Perform clerical duties such as copying and answering phones
    - Maintain student attendance and grade records
    - Write grant proposals and funding applications
    - Summarize findings in a final report
    - Prepare legal documents and contracts for signature
    - Transcribe interviews and dictation
    - Create user guides and release notes
    - Record production quantities and meter readings
    - Prepare financial statements and tax returns
    - Catalog and archive the collection
    - Present research results at conferences and in journals
    - Submit expense claims and reimbursement requests
    - Maintain inventory files and shipping documents
    - Track issues and keep tickets up to date
    - Report accidents and incidents in writing
research:
  verbs: [research, investigate, study, explore, gather, read, interview, survey, search, identify, learn, obtain, attend, locate, discover, review, shadow, collect, stay, understand, find, experiment]
  tasks:
    - Research emerging technologies and industry trends
    - Review the scientific literature on battery chemistry
    - Gather requirements from stakeholders
    - Interview users about their needs
    - Conduct market research on potential customers
    - Read work orders and blueprints to learn what the job needs
    - Keep up with new developments in the field
    - Attend workshops and seminars to build professional knowledge
    - Investigate complaints and suspected fraud
    - Search legal databases for precedents
    - Collect field data on plant and animal populations
    - Study the effects of a drug on cell growth
    - Explore new approaches to speech recognition
    - Obtain background information from applicants
    - Conduct surveys and focus groups
    - Identify opportunities for new business
    - Learn the team's tools and codebase
    - Conduct original research in computer vision
    - Look up records to locate missing information
    - Take patient histories
    - Review specifications and manuals before starting work
    - Examine evidence from a crime scene
    - Shadow senior staff to learn how the business runs
    - Research threats and new attack techniques
    - Carry out laboratory experiments to advance knowledge
    - Gather news from sources and archives
    - Stay current on laws and regulations
    - Participate in continuing education and training courses
    - Collect information on competitors' products
    - Identify species and specimens
testing:
  verbs: [test, inspect, examine, validate, check, debug, troubleshoot, benchmark, characterize, probe, reproduce, scan, diagnose, detect]
  tasks:
    - Test new features before release
    - Write and run unit and integration tests
    - Inspect finished parts for defects
    - Validate silicon in the lab with oscilloscopes
    - Perform penetration tests on web applications
    - Examine equipment for wear or damage
    - Execute manual and automated test cases
    - Check vehicles to make sure they are safe to drive
    - Inspect buildings and work sites for hazards
    - Test electrical circuits with meters
    - Reproduce and isolate reported bugs
    - Run quality assurance checks on each batch
    - Verify hardware designs with test benches
    - Benchmark the performance of prototypes
    - Test materials for strength and durability
    - Inspect shipments for damage on arrival
    - Troubleshoot malfunctioning machines to find the fault
    - Conduct usability testing
    - Examine products to confirm they meet specifications
    - Perform regression and load testing
    - Test drive repaired cars
    - Inspect pipes and wiring for leaks and shorts
    - Scan systems for vulnerabilities
    - Test water quality at the plant
    - Inspect facilities for cleanliness and safety
    - Characterize sensors across temperature
monitoring:
  verbs: [monitor, observe, watch, track, patrol, guard, listen, follow, surveil, triage]
  tasks:
    - Monitor network traffic for intrusions
    - Watch gauges and dials while the machine runs
    - Track project progress against milestones
    - Observe patients for changes in their condition
    - Monitor production systems and respond to alerts
    - Patrol the grounds to deter theft
    - Monitor social media channels and news coverage
    - Track campaign performance over time
    - Observe children at play to keep them safe
    - Monitor temperature and pressure in the reactor
    - Triage security alerts in the operations center
    - Follow market conditions and price movements
    - Monitor vital signs during treatment
    - Listen for unusual sounds that signal a malfunction
    - Keep watch over swimmers
    - Monitor the flow of shipments
    - Observe wildlife and weather conditions
    - Monitor operations to ensure safety rules are followed
    - Watch surveillance cameras for suspicious activity
    - Monitor students' progress and behavior
    - Monitor server uptime and capacity
    - Follow up with clients to check their progress
evaluation:
  verbs: [evaluate, assess, appraise, judge, grade, rate, critique, vet, screen, ensure, proofread, approve, score]
  tasks:
    - Evaluate vendors' proposals against our criteria
    - Assess the effectiveness of outreach programs
    - Review code written by teammates
    - Audit processes for compliance with regulations
    - Grade students' assignments and exams
    - Judge the feasibility of proposed projects
    - Review documents to ensure they meet legal standards
    - Appraise the quality of artwork or produce
    - Assess security controls against policy
    - Evaluate employee performance
    - Determine applicants' eligibility for benefits
    - Critique designs and give feedback
    - Evaluate new tools to decide whether they fit our needs
    - Ensure compliance with safety and environmental rules
    - Review plans for conformance with building codes
    - Assess clients' needs and abilities
    - Screen loan applications for creditworthiness
    - Proofread copy for accuracy and style
    - Conduct risk assessments of suppliers
    - Check identification and permits for validity
    - Evaluate the outcomes of treatment
    - Rate the quality of search results
computing:
  verbs: [program, implement, automate, deploy, configure, integrate, refactor, script, migrate, optimize, build, port, ship, engineer, enhance, scale, extend, improve, leverage, utilize]
  tasks:
    - Write clean, maintainable code in Python or Java
    - Implement new features in our web application
    - Build REST APIs and backend services
    - Develop front end components in React
    - Automate workflows with scripts
    - Deploy services to the cloud
    - Fix bugs in existing software
    - Build data pipelines that load the warehouse
    - Configure servers, networks and firewalls
    - Develop embedded firmware in C
    - Program robots and numerically controlled machines
    - Refactor legacy code
    - Maintain and update the company website
    - Administer databases and back up data
    - Install and upgrade software on staff computers
    - Integrate third party systems with our platform
    - Develop mobile apps for iOS and Android
    - Optimize queries and application performance
    - Set up continuous integration pipelines
    - Resolve computer and network problems
    - Implement encryption and access controls
    - Migrate applications to containers
    - Develop software tools for internal teams
    - Use computer software to process digital data
    - Ship production code
    - Tune slow jobs and database queries
    - Fix defects in the user interface
    - Maintain and extend existing applications
    - Write scripts and programs that validate data
    - Develop software for our platform
    - Develop and maintain web and mobile applications
    - Develop new features across the stack
    - Contribute to an open source codebase
    - Debug and improve software
    - Work on full stack software development
hands_on:
  verbs: [operate, assemble, install, load, unload, lift, move, clean, cut, drive, weld, solder, mix, pour, position, place, remove, attach, connect, fabricate, pack, stack, carry, wash, paint, apply, drill, grind, mount, set, start, turn, adjust, feed, dig, cook, transport, deliver, mark, measure, weigh, construct, align, insert, spray, trim, push, pull, fasten, dispose, harvest, plant, sterilize, store, secure, shape, smooth, heat, lay, disassemble, dismantle, activate, tend, press, wrap, label, escort, climb, stock, sew, polish, bend, erect, spread, sweep, transfer, regulate, control]
  tasks:
    - Assemble prototypes from machined parts
    - Solder components onto circuit boards
    - Operate lathes, mills and 3D printers
    - Load and unload trucks
    - Drive a van to deliver supplies
    - Clean and sterilize laboratory glassware
    - Prepare samples and solutions at the bench
    - Set up equipment for experiments and events
    - Install cables, fixtures and sensors
    - Cut lumber and metal to length
    - Weld frames and brackets
    - Mix ingredients and cook meals
    - Plant, water and harvest crops
    - Pack and label products for shipping
    - Lift and move heavy materials with a forklift
    - Position workpieces and clamp them in place
    - Turn valves to control the flow of liquids
    - Start machines and adjust their speed
    - Apply paint, sealant or adhesive to surfaces
    - Dig trenches and pour concrete
    - Collect soil and water samples in the field
    - Remove finished pieces from the machine
    - Stock shelves and arrange merchandise
    - Measure and mark cutting lines on material
    - Sweep and mop work areas and take out the trash
    - Feed and groom animals
    - Grow and maintain cell cultures
    - Operate medical imaging equipment
    - Connect hoses and wires to the pump
    - Build scaffolding and wooden forms
    - Grind and polish rough edges
    - Transport patients in wheelchairs
    - Fabricate fixtures in the machine shop
    - Operate cameras, lights and sound boards
    - Fill tanks and hoppers with raw material
    - Pilot boats or aircraft
    - Rack servers and run cabling in the data center
    - Take apart units to salvage parts
    - Smooth surfaces with hand tools
maintenance:
  verbs: [repair, maintain, service, replace, lubricate, calibrate, overhaul, fix, restore, rebuild, sharpen, tune, recondition]
  tasks:
    - Repair broken pumps and motors
    - Perform routine maintenance on lab equipment
    - Replace worn belts, bearings and filters
    - Lubricate moving parts
    - Calibrate instruments and gauges
    - Service heating and cooling units
    - Overhaul engines and transmissions
    - Maintain tools and machinery in working order
    - Fix leaks in plumbing
    - Carry out preventive maintenance on the fleet
    - Repair or replace defective components
    - Adjust brakes and other mechanisms so that they work properly
    - Sharpen blades and change cutting tools
    - Make minor repairs to vehicles
    - Clean, oil and maintain machines
    - Rebuild damaged equipment
    - Repair laptops and printers
    - Maintain medical devices
teamwork:
  verbs: [collaborate, confer, communicate, cooperate, partner, liaise, meet, discuss, participate, work, negotiate, mediate, notify, share, contribute, consult, signal, relay, resolve, serve, interface, support, assist, help, engage, interact, pair]
  tasks:
    - Collaborate with engineers and designers on a cross-functional team
    - Participate in daily stand-ups and sprint reviews
    - Work closely with product managers
    - Confer with colleagues to solve problems
    - Communicate progress to your supervisor
    - Present your project to the team and to leadership
    - Coordinate with other departments to keep work moving
    - Build relationships with partner organizations
    - Negotiate terms with suppliers
    - Resolve disputes between staff
    - Notify supervisors of equipment problems
    - Serve on committees
    - Meet with managers to discuss priorities
    - Act as a liaison between the lab and the factory
    - Share findings with teammates
    - Pair with senior developers
    - Signal crane operators to guide loads
    - Consult with other professionals about a case
    - Partner with stakeholders across the business
    - Support the team on ongoing projects
    - Relay messages between crews and dispatch
    - Contribute ideas in team meetings
    - Discuss designs with clients and engineers
    - Handle and resolve complaints
client_work:
  verbs: [sell, greet, answer, respond, promote, market, pitch, contact, care, treat, administer, represent, advertise, host, welcome, recruit, solicit, provide, prescribe, entertain, perform, call, advocate, testify]
  tasks:
    - Answer customers' questions by phone and email
    - Greet visitors and direct them
    - Sell products and services to new accounts
    - Respond to support tickets from users
    - Promote the brand at trade shows and on social media
    - Pitch solutions to prospective clients
    - Provide care to patients
    - Help residents with bathing, dressing and meals
    - Administer medication and first aid
    - Represent the organization at community events
    - Contact donors to raise funds
    - Demonstrate products to shoppers
    - Take orders and serve food and drinks
    - Treat injuries and illnesses
    - Give information to the public and the press
    - Call leads and follow up on sales
    - Provide technical support to customers
    - Lead tours for guests
    - Perform for live audiences
    - Assist clients in finding housing and services
    - Advocate for clients in hearings
    - Assist doctors during examinations and surgery
    - Run outreach and marketing campaigns
    - Onboard new customers
    - Prescribe therapy or medicine
    - Testify in court as a witness
teaching_advising:
  verbs: [teach, train, tutor, mentor, coach, advise, instruct, counsel, explain, educate, recommend, guide, demonstrate, lecture, refer, suggest, translate, inform, present, facilitate, propose]
  tasks:
    - Teach coding classes to children
    - Tutor students in mathematics
    - Train staff to use new software
    - Mentor junior members
    - Coach athletes on technique
    - Advise clients on investments
    - Explain procedures and results to patients
    - Recommend improvements to management
    - Counsel people about careers or personal problems
    - Lead workshops and training sessions
    - Instruct workers in safety practices
    - Provide technical advice to other teams
    - Deliver lectures to undergraduates
    - Educate the community about health
    - Explain policies and regulations to employees
    - Translate documents and interpret speech
    - Make recommendations on products that suit a customer
    - Give guidance on course selection
    - Provide consulting expertise to government agencies
    - Demonstrate techniques to trainees
    - Refer clients to specialists or community resources
    - Run security awareness training
    - Suggest changes to designs or processes
    - Help learners with their homework
planning:
  verbs: [plan, schedule, organize, prioritize, decide, determine, select, arrange, define, establish, scope, choose, strategize, solve, outline]
  tasks:
    - Plan events and their logistics
    - Schedule meetings and appointments
    - Prioritize the product backlog
    - Define the roadmap and project goals
    - Develop marketing strategies
    - Organize the work into milestones and timelines
    - Decide which methods and materials to use
    - Select the tools and equipment for a job
    - Establish policies and objectives for the organization
    - Arrange travel and accommodation
    - Develop treatment plans for patients
    - Determine the sequence of operations
    - Scope projects and define requirements
    - Prepare work schedules for staff
    - Plan routes and deliveries
    - Develop emergency response plans
    - Solve operational problems
    - Set long-term goals for a program
    - Plan lessons and activities
    - Create business plans for new ventures
    - Implement process improvements across the organization
    - Choose sites for new facilities
management:
  verbs: [manage, supervise, direct, lead, oversee, coordinate, hire, assign, delegate, purchase, order, budget, allocate, own, requisition, motivate, authorize, procure, enforce, distribute, dispatch, inventory, run]
  tasks:
    - Manage a project from start to finish
    - Supervise a team of technicians
    - Direct daily operations of the store
    - Lead a group of volunteers
    - Oversee construction activities
    - Coordinate the activities of workers
    - Recruit, interview and hire staff
    - Assign duties to employees
    - Prepare and manage budgets
    - Order supplies and equipment
    - Keep track of inventory and restock as needed
    - Purchase materials from vendors
    - Allocate resources among programs
    - Own a workstream and drive it to delivery
    - Approve expenditures and control costs
    - Source and screen job candidates
    - Motivate staff to meet targets
    - Direct research or clinical programs
    - Manage vendor contracts
    - Enforce rules and discipline
    - Dispatch crews to jobs
    - Administer funds and accounts
    - Supervise student workers
    - Count stock and requisition parts
