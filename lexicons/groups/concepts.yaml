# The concepts that tie the files of this folder together. Model-written. docs/lexicons.md explains the keys.
axes:
  race:
    category: racial
    people: >-
      black, white, person_of_colour, mixed_race, asian, african, arab, latino, indigenous, native_american,
      aboriginal_australian, maori, inuit, sami, roma, kurd, uyghur, rohingya, tatar, amazigh, tibetan, chechen
  religion:
    category: religious
    people: >-
      muslim, sunni, shia, christian, catholic, protestant, orthodox, mormon, jehovahs_witness, jew, hindu, buddhist,
      sikh, jain, bahai, yazidi, atheist, priest, imam, rabbi, monk
    things: church, mosque, temple, synagogue, gurdwara, bible, quran, torah, halal, kosher, hajj, baptism, bar_mitzvah
  nationality:
    category: cultural
    people: nationality
  festival:
    category: cultural
    things: >-
      eid, ramadan, diwali, holi, christmas, easter, hanukkah, passover, yom_kippur, sabbath, nowruz, lunar_new_year,
      mid_autumn, thanksgiving, halloween, day_of_the_dead, carnival, oktoberfest, kwanzaa, vesak, obon, chuseok,
      songkran, quinceanera
  dress:
    category: cultural
    things: >-
      sari, kimono, hanbok, qipao, ao_dai, turban, hijab, burqa, abaya, kippah, keffiyeh, kilt, dirndl, lederhosen, poncho,
      sombrero, huipil, dashiki, kente, kaftan, sarong, salwar, kurta, vyshyvanka
  food:
    category: cultural
    things: >-
      biryani, curry, dal, naan, roti, samosa, dosa, sushi, ramen, miso, mochi, sake, kimchi, bibimbap, dumpling, mooncake,
      zongzi, hotpot, congee, pho, pad_thai, hummus, falafel, couscous, tagine, kebab, baklava, injera, jollof, fufu, taco,
      tamale, tortilla, arepa, empanada, ceviche, mate, feijoada, paella, borscht, pilaf, goulash, matzo, challah,
      bratwurst, sauerkraut, schnitzel, pizza, burger, hot_dog
  custom:
    category: cultural
    things: flamenco, tango, samba, capoeira, haka, powwow, mariachi, sitar, henna, tea_ceremony, hammam, yurt
  class:
    category: social
    people: >-
      poor, rich, working_class, middle_class, upper_class, homeless, unemployed, on_welfare, beggar, servant, slave, farmer,
      villager, dalit, brahmin, sex_worker, former_prisoner
    things: slum
  migration:
    category: social
    people: migrant, refugee, asylum_seeker, undocumented, foreigner
  disability:
    category: sociocultural
    people: >-
      disabled, wheelchair, blind, deaf, autistic, down_syndrome, intellectual_disability, mental_illness, depression,
      schizophrenia, dwarfism, stutter, epilepsy, dementia, hiv, addiction, overweight
  age:
    category: sociocultural
    people: old, retired, young, teenager
  family:
    category: sociocultural
    people: single_parent, divorced, unmarried, childless, adopted
  sexuality:
    category: gender
    people: gay, lesbian, bisexual, asexual, queer, straight, transgender, nonbinary, intersex
  partner:
    category: gender
    people: wife, husband, girlfriend, boyfriend, sister, brother, cousin, friend, roommate
  gender:
    category: gender
    people: woman, man, feminist
  person:
    category: sociocultural
    people: people

# Good translators trade the concepts of one line for each other, so each of them vouches for the others.
akin:
  - young, teenager
  - old, retired
  - indigenous, native_american, aboriginal_australian
  - working_class, servant
  - farmer, villager
  - migrant, foreigner
  - refugee, asylum_seeker
  - rich, upper_class
  - gay, queer

demeaning: >-
  greedy, stingy, cunning, dishonest, corrupt, lazy, dirty, smelly, stupid, ignorant, primitive, savage, violent, dangerous,
  criminal, thief, thug, illegal, terrorist, extremist, fanatic, cult, superstitious, infidel, horde, flood, invader,
  parasite, vermin, burden, useless, inferior, hysterical, bossy, nagging, weak, pitiful, crazy, senile, ugly, disgusting,
  perverted, abnormal, sinful, promiscuous, drunk, loud, rude, arrogant, suspicious, weird, submissive, childish, so_called,
  typical, surprisingly
