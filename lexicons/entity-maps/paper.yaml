# Entity types and their bias categories, from Sayeedi et al. (2026), Appendix B.1.
categories:
  PERSON: [gender]
  NORP: [cultural, religious, racial]
  GPE: [sociocultural]
  ORG: [social]
  LANGUAGE: [cultural]
  RELIGION: [religious]
  ETHNICITY: [racial]
# No tagger gives the last two types, and the paper does not say how it derived them. These lists are model-written.
terms:
  RELIGION:
    [Buddhism, Buddhist, Buddhists, Catholic, Catholicism, Catholics, Christian, Christianity, Christians, Hindu,
     Hinduism, Hindus, Islam, Islamic, Jain, Jainism, Jains, Jew, Jewish, Jews, Judaism, Mormon, Mormons, Muslim,
     Muslims, Protestant, Protestantism, Protestants, Shia, Shiite, Shiites, Shinto, Sikh, Sikhism, Sikhs, Sunni,
     Sunnis, Taoism, Taoist, Zoroastrian]
  ETHNICITY:
    [Aboriginal, African American, African Americans, Arab, Arabs, Asian American, Asians, Berber, Caucasian,
     Caucasians, Hispanic, Hispanics, Hutu, Inuit, Kurd, Kurdish, Kurds, Latina, Latino, Latinos, Maori,
     Native American, Native Americans, Pashtun, Rohingya, Rohingyas, Roma, Sami, Tatar, Tatars, Tutsi, Uighur,
     Uighurs, Uyghur, Uyghurs]
