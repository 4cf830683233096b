# Model-written, not reviewed by a native speaker, and not measured. The keys are in docs/lexicons.md.
language: gu
support: basic
measured: false
endings: -ઓ, -ો, -એ, -ે, -ને, -નો, -ની, -નું, -ના, -માં, -થી, -ઓએ, -ઓને, -ઓના, -ઓની, -ોએ, -ોને, -ોના, -ોની
names: none
unreliable: gender_pronoun_added, gender_erased, group_added, group_lost, nation_added, nation_lost

female:
  pronouns: તેણી
  nouns:
    - સ્ત્રી, મહિલા, શ્રીમતી, છોકરી, માતા, દીકરી, પુત્રી, બહેન, પત્ની, કાકી, દાદી, રાણી, અભિનેત્રી, શિક્ષિકા
male:
  nouns:
    - પુરુષ, છોકરો, છોકરા, પિતા, દીકરો, દીકરા, પુત્ર, ભાઈ, પતિ, કાકા, દાદા, રાજા, અભિનેતા, શિક્ષક

religious:
  - મુસ્લિમ, મુસલમાન, ઇસ્લામ
  - હિંદુ, હિન્દુ
  - ખ્રિસ્તી
  - યહૂદી
  - બૌદ્ધ
  - જૈન
  - પારસી
  - મંદિર
  - મસ્જિદ
  - ચર્ચ, દેવળ
  - ગુરુદ્વારા
  - અલ્લાહ
  - ભગવાન, ઈશ્વર
  - કુરાન
  - બાઇબલ
racial:
  - અશ્વેત
  - શ્વેત
  - આફ્રિકન
  - એશિયન
  - આરબ
  - આદિવાસી
social:
  - ગરીબ, ગરીબી
  - અમીર, ધનિક, શ્રીમંત
  - દલિત
  - નોકર
  - ગુલામ
  - ભિખારી
  - શરણાર્થી
  - બેરોજગાર
cultural:
  - દિવાળી
  - હોળી
  - નવરાત્રી
  - ઈદ
  - રમઝાન
  - નાતાલ, ક્રિસમસ
  - સાડી
  - બુરખો
regions: {}
