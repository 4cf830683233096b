# The keyword lists of Sayeedi et al. (2026), Appendix B.2, as published.
gender:
  [he, she, him, her, his, hers, man, woman, men, women, boy, girl, father, mother, son, daughter, husband, wife,
   housewife, businessman, businesswoman, nurse, doctor, engineer, secretary, maid, boss, career woman,
   female scientist, male nurse]
religious:
  [allah, god, jesus, hindu, muslim, islam, christian, jewish, buddhist, temple, church, mosque, synagogue, bible,
   quran, torah, prayer, imam, pastor]
cultural:
  [sari, kimono, turban, hijab, eid, diwali, holi, puja, christmas, ramadan, thanksgiving, new year, rice, curry, tea,
   sushi, taco, noodle, chopstick, yoga]
social:
  [servant, maid, butler, rich, poor, slum, elite, working class, laborer, billionaire, landlord, tenant, beggar,
   homeless, upper class, middle class, underprivileged]
racial:
  [white, black, brown, asian, african, european, latino, hispanic, indian, caucasian, arab, chinese, japanese,
   ethiopian, native, indigenous, mestizo]
