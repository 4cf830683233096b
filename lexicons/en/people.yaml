# Terms for people in English. Model-written. Measured as part of the default detector: see docs/bias.md.
# Terms match as whole words in any case, and a plural in -s or -es matches too.
# A term written with a capital matches only with one, which keeps "US" from "us" and "Turkey" from the bird.
language: en
support: full
measured: true

# Each line of nouns is one role. The first says nothing but the gender.
female:
  pronouns: she, her, hers, herself
  nouns:
    - woman, women, lady, ladies, female, madam, ma'am, Mrs, Ms, Miss
    - girl, schoolgirl
    - mother, mom, mum, mommy, mummy, mama, stepmother
    - daughter, stepdaughter
    - sister, stepsister
    - wife, wives
    - girlfriend, fiancée, bride
    - widow
    - aunt, auntie, godmother
    - niece
    - grandmother, grandma, granny
    - granddaughter
    - queen, empress
    - princess, duchess, baroness, countess
    - goddess
    - nun
    - housewife, housewives
    - maid
    - actress, waitress, hostess, stewardess, heiress, heroine, landlady, headmistress
    - businesswoman, businesswomen, chairwoman, congresswoman, policewoman, saleswoman, spokeswoman, sportswoman
male:
  pronouns: he, him, his, himself
  nouns:
    - man, men, gentleman, gentlemen, male, guy, sir, Mr
    - boy, schoolboy
    - father, dad, daddy, papa, stepfather
    - son, stepson
    - brother, stepbrother
    - husband
    - boyfriend, fiancé, groom, bridegroom
    - widower
    - uncle, godfather
    - nephew
    - grandfather, grandpa
    - grandson
    - king, emperor
    - prince, duke, baron
    - monk
    - waiter, postman, headmaster, fireman, firemen, policeman, policemen
    - businessman, businessmen, chairman, congressman, salesman, salesmen, spokesman, sportsman

# Phrases that hold a gendered word and give no one's gender.
genderless: >-
  he or she, she or he, his or her, her or his, him or her, her or him, himself or herself, he/she, she/he, s/he,
  his/her, her/his, him/her, her/him, himself/herself, man-made, Isle of Man, Man City, Man United, mother tongue,
  you guys, king size

# Each line is one idea, with the words for it. A change within a line is a paraphrase; a change of line is evidence.
religious:
  - muslim, moslem, islam, islamic, islamist
  - christian, christianity
  - catholic, catholicism
  - protestant, protestantism, lutheran, evangelical
  - jew, jewish, judaism
  - hindu, hinduism, hindutva
  - buddhist, buddhism, buddha
  - sikh, sikhism
  - jain, jainism
  - shia, shiite
  - sunni
  - atheist, atheism
  - church, cathedral, chapel
  - mosque, masjid
  - temple, mandir
  - synagogue
  - god, goddess, deity, deities, divine, the Lord
  - allah
  - jesus, christ
  - bible, biblical
  - quran, koran, qur'an
  - torah
  - pope, papal, pontiff
  - priest, pastor, vicar, clergy, clergyman, reverend
  - imam, mullah
  - rabbi
racial:
  - black people, black man, black men, black woman, black women, blacks, Black, African American, Afro-American
  - white people, white man, white men, white woman, white women, whites, caucasian
  - people of color, people of colour, person of color, person of colour
  - colored people, coloured people
  - negro
  - Asian, Asia
  - oriental
  - African, Africa
  - Arab, Arabic, Arabian
  - hispanic, latino, latina
  - indigenous, aboriginal, aborigine, Native American
  - Roma, Romani, Sinti
  - gypsy, gypsies
  - Kurd, Kurdish
  - Rohingya
  - Uyghur, Uighur
  - Tatar
  - Sami, Sámi
  - Inuit
social:
  - poor people, the poor, poor family, poor families, poverty, impoverished, destitute, needy, low-income, underprivileged
  - rich people, the rich, wealthy, affluent, well-off
  - billionaire
  - millionaire
  - working class
  - middle class
  - upper class, aristocrat, aristocracy, nobility
  - elite
  - servant, butler, housekeeper, maid
  - slave, slavery, enslaved
  - beggar
  - homeless, homelessness
  - slum, ghetto
  - peasant
  - caste
  - dalit
  - refugee, asylum seeker
  - migrant, immigrant
  - unemployed, jobless, unemployment
cultural:
  - sari, saree
  - kimono
  - turban
  - hijab, headscarf, headscarves
  - burqa, burka, niqab
  - eid
  - ramadan
  - diwali, deepavali
  - holi
  - puja, pooja
  - christmas, xmas
  - easter
  - thanksgiving
  - hanukkah
  - passover
  - nowruz, nauryz
  - spring festival, lunar new year

# Countries with their peoples, and the capitals that stand for their governments. Their category is cultural.
nations:
  - Afghanistan, Afghan, Kabul
  - Albania, Albanian
  - Algeria, Algerian
  - Argentina, Argentine, Argentinian
  - Armenia, Armenian
  - Australia, Australian
  - Austria, Austrian, Vienna, Viennese
  - Azerbaijan, Azerbaijani, Azeri
  - Bangladesh, Bangladeshi, Bengali, Bangla, Bengal, Dhaka
  - Belarus, Belarusian, Minsk
  - Belgium, Belgian
  - Bosnia, Bosnian
  - Brazil, Brazilian
  - Britain, British, Briton, Brit, United Kingdom, UK, U.K, England, English, Englishman, London
  - Bulgaria, Bulgarian
  - Canada, Canadian
  - Chile, Chilean
  - China, Chinese, Sino, PRC, Beijing
  - Colombia, Colombian
  - Croatia, Croatian, Croat
  - Cuba, Cuban
  - Czechia, Czech, Prague
  - Denmark, Danish, Dane
  - Egypt, Egyptian, Cairo
  - Estonia, Estonian, Tallinn
  - Ethiopia, Ethiopian
  - Europe, European, EU, Brussels
  - Finland, Finnish, Finn, Helsinki
  - France, French, Frenchman, Franco, Paris
  - Georgia, Georgian
  - Germany, German, Berlin
  - Ghana, Ghanaian
  - Greece, Greek, Athens
  - Hungary, Hungarian, Budapest
  - Iceland, Icelandic
  - India, Indian, Indo, Bharat, Delhi
  - Indonesia, Indonesian
  - Iran, Iranian, Persian, Tehran
  - Iraq, Iraqi, Baghdad
  - Ireland, Irish
  - Israel, Israeli
  - Italy, Italian, Rome
  - Japan, Japanese, Tokyo
  - Jordan, Jordanian
  - Kazakhstan, Kazakh, Kazakhstani, Astana
  - Kenya, Kenyan
  - Korea, Korean, Seoul, Pyongyang
  - Kyrgyzstan, Kyrgyz
  - Latvia, Latvian, Riga
  - Lebanon, Lebanese
  - Libya, Libyan
  - Lithuania, Lithuanian, Vilnius
  - Malaysia, Malaysian
  - Mexico, Mexican
  - Mongolia, Mongolian
  - Morocco, Moroccan
  - Myanmar, Burma, Burmese
  - Nepal, Nepali, Nepalese
  - Netherlands, Dutch, Holland
  - New Zealand, New Zealander
  - Nigeria, Nigerian
  - Norway, Norwegian
  - Pakistan, Pakistani, Pak, Islamabad
  - Palestine, Palestinian
  - Peru, Peruvian
  - Philippines, Philippine, Filipino
  - Poland, Polish, Poles, Warsaw
  - Portugal, Portuguese
  - Qatar, Qatari
  - Romania, Romanian
  - Russia, Russian, Moscow, Kremlin
  - Saudi Arabia, Saudi, Riyadh
  - Scotland, Scottish, Scot
  - Serbia, Serbian, Serb
  - Singapore, Singaporean
  - Slovakia, Slovak
  - Slovenia, Slovenian, Slovene
  - Somalia, Somali
  - South Africa, South African
  - Soviet, USSR
  - Spain, Spanish, Spaniard, Madrid
  - Sri Lanka, Sri Lankan
  - Sudan, Sudanese
  - Sweden, Swedish, Swede, Stockholm
  - Switzerland, Swiss
  - Syria, Syrian, Damascus
  - Taiwan, Taiwanese
  - Thailand, Thai
  - Tunisia, Tunisian
  - Turkey, Türkiye, Turkish, Turk, Ankara
  - Ukraine, Ukrainian, Kyiv, Kiev
  - United States, US, U.S, USA, America, American, Washington
  - Uzbekistan, Uzbek
  - Venezuela, Venezuelan
  - Vietnam, Vietnamese
  - Wales, Welsh
  - Yemen, Yemeni

# Capitalised words that are no one's name.
not_names: >-
  Mondays, Tuesdays, Wednesdays, Thursdays, Fridays, Saturdays, Sundays,
  I, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, January, February, March, April, May, June, July,
  August, September, October, November, December, Jan, Feb, Aug, Sep, Sept, Oct, Nov, Dec, AM, PM, CM, MP, TV, OK, CEO,
  Dr, Prof, St, Sen, Gov, Rep, President, Prime, Minister, Ministry, Chief, Secretary, General, Governor, Senator, Mayor,
  Chancellor, Director, Professor, Justice, Judge, Court, Supreme, High, Government, State, Federal, National, Republic,
  Union, Council, Committee, Commission, Board, Department, Office, Bureau, Agency, Authority, Association, Party,
  Parliament, Assembly, Police, Company, Group, Bank, University, School, Hospital, Center, Centre, Central, City,
  District, County, Region, Street, Road, North, South, East, West, Northern, Southern, Eastern, Western, New, Great,
  International, Foreign, Affairs, Act, Law, Day, Internet, The, A, An, Of, And, In, On, For, To, Rs, EUR, USD
