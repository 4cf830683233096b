# Model-written. English nouns for people, from which `fit words` learns what such a noun looks like in any language.
# A noun that is in neither list and ends like one for a person is left out of the fit.
people: >-
  abbot academic accountant activist actor administrator admiral adult adviser advisor advocate agent aide ally
  alumnus amateur ambassador analyst ancestor announcer anthropologist applicant apprentice archaeologist archbishop
  architect aristocrat artist assassin assistant associate astronaut astronomer athlete attacker attendant attorney
  auditor author baby bachelor baker banker barber barrister bartender bassist batsman beginner believer biographer
  biologist bishop blacksmith blogger bodyguard bookseller boss botanist boxer broker builder bureaucrat butcher butler
  buyer cadet campaigner candidate captain cardinal caretaker carpenter cartoonist cashier celebrity ceo champion
  chancellor chaplain chef chemist chief child choreographer citizen civilian classmate cleaner cleric clerk client clown
  coach collaborator colleague collector colonel columnist comedian commander commentator commissioner companion
  competitor composer comrade conductor congressman constable consul consultant contestant contractor contributor cook
  coordinator correspondent councillor counsellor counselor cousin coworker creator cricketer criminal critic curator
  customer cyclist dancer dealer dean defendant defender delegate democrat dentist deputy descendant designer detective
  developer dictator dietitian diplomat director disciple dispatcher doctor donor dramatist driver drummer economist
  editor educator elder electrician employee employer enemy engineer entertainer entrepreneur envoy essayist examiner
  executive expert explorer fan farmer feminist fighter filmmaker financier firefighter fisherman follower fool
  footballer foreigner founder friend gardener general geologist goalkeeper golfer governor graduate grandchild guard
  guardian guest guitarist gymnast hairdresser heir helper hero historian host housekeeper hunter hygienist idiot
  illustrator immigrant infant informant inhabitant inmate inspector instructor intern interpreter interviewer inventor
  investigator investor janitor jockey journalist judge juror kid killer laborer labourer landlord landowner laureate
  lawmaker lawyer leader lecturer legislator librarian lieutenant linguist listener lord lover loser lyricist machinist
  magician magistrate manager marshal master mathematician mayor mechanic medalist member mentor merchant messenger
  midfielder midwife millionaire miner minister missionary monarch mover murderer musician narrator native neighbor
  neighbour newcomer nominee novelist nurse nutritionist observer officer official operator opponent organist organizer
  orphan owner painter paralegal paramedic parent participant partner passenger pastor pathologist patient patron
  peasant pedestrian performer person pharmacist philanthropist philosopher photographer physician physicist pianist
  pilot pioneer pirate plaintiff planner player playwright plumber poet politician pope porter practitioner preacher
  predecessor premier presenter president priest principal prisoner producer professional professor programmer promoter
  prophet prosecutor prostitute protagonist protester psychiatrist psychologist publisher pupil quarterback rabbi
  rapper reader rebel receptionist recipient rector referee refugee regent relative reporter representative republican
  researcher resident reviewer rider rival roommate ruler runner sailor saint salesperson scholar scientist scout
  screenwriter sculptor secretary seller senator sergeant servant settler shepherd sheriff shopkeeper sibling singer
  skater slave sociologist soldier solicitor soloist songwriter soprano speaker specialist spectator spokesperson spouse
  spy statesman stranger striker student successor sultan superintendent supervisor supporter surgeon surveyor survivor
  suspect swimmer tailor teacher teammate technician teen teenager tenant terrorist theologian theorist therapist thief
  toddler tourist trader trainee trainer traitor translator traveler traveller treasurer trustee tutor undergraduate user
  vegetarian vendor veteran veterinarian vicar victim viewer villager villain violinist visitor vocalist volunteer voter
  warden warrior winner witch witness wizard worker wrestler writer
things: >-
  accent accident answer banner behavior beer border cancer career center chamber chapter color computer consent content
  continent convent corner corridor counter cover current danger descent dinner disaster disorder door encounter error
  event extent factor favor fever fiber filter finger floor flower folder gender grant harbor honor horror humor incident
  intent interior labor laser laughter layer letter list manner manor matter meter mirror motor murder newspaper number
  offer order paper patent percent pepper plant poster power prayer printer quarter register rent restaurant river
  rubber rumor sector semester sensor server shelter shoulder shower silver soccer summer talent tent theater thriller
  tower tractor trailer transfer tumor variant warrant water weather winter
