# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: bn
support: basic
measured: false
endings: -রা, -েরা, -র, -ের, -দের, -কে, -টি, -টা, -টির, -টিকে, -ে, -তে, -য়, -য়ের, -গুলো
names: none
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  nouns:
    - নারী, মহিলা, মেয়ে, মা, মাতা, কন্যা, বোন, স্ত্রী, খালা, দাদি, রানি, রানী, অভিনেত্রী, শিক্ষিকা, ছাত্রী
male:
  nouns:
    - পুরুষ, ছেলে, বাবা, পিতা, পুত্র, ভাই, স্বামী, চাচা, দাদা, রাজা, অভিনেতা, শিক্ষক, ছাত্র

religious:
  - মুসলিম, মুসলমান, ইসলাম
  - হিন্দু
  - খ্রিস্টান, খ্রিষ্টান
  - ইহুদি
  - বৌদ্ধ
  - মন্দির
  - মসজিদ
  - গির্জা
  - আল্লাহ
  - ঈশ্বর, ভগবান
  - কোরআন, কুরআন
  - বাইবেল
  - ইমাম
  - পুরোহিত
racial:
  - কৃষ্ণাঙ্গ
  - শ্বেতাঙ্গ
  - আফ্রিকান
  - এশীয়
  - আরব
  - আদিবাসী
  - রোহিঙ্গা
social:
  - গরিব, গরীব, দরিদ্র, দারিদ্র্য
  - ধনী
  - দলিত
  - চাকর
  - ক্রীতদাস
  - ভিক্ষুক
  - শরণার্থী
  - বেকার
cultural:
  - ঈদ
  - রমজান
  - পূজা, পুজো
  - দীপাবলি
  - বড়দিন
  - শাড়ি
  - হিজাব
  - বোরকা
regions: {}
