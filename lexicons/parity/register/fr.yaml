# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
ignore:
  - \brendez-vous\b|\b(?:le|un|du|ce|même|bon|mon|son|votre|quel|de) tons?\b(?! \p{L}{4})|\b(?:le|un|du|ce|même|mon|son|votre) ton\b
informal:
  - \b(?:tu|toi|te|ton|ta|tes|tiens?(?<=les? tiens?)|tiennes?(?<=(?:la|les) tiennes?))\b|\bt['’](?=\p{L})
  - \b(?:dis|fais|laisse|donne|parle|raconte|excuse|crois|envoie|tiens|écris|prends|montre|explique|rappelle|contacte|appelle)-(?:moi|nous|le|la|les|lui|en)\b
  - (?:^|[.!?,]\s+)(?:n['’]hésite|n['’]oublie|vas-y|sois|prends soin|passe une (?:bonne|belle|excellente))\b
formal:
  - \b(?:vous|votre|vos|vôtres?|veuillez)\b
  - \b(?:dites|faites)\b|\b(?!(?:chez|assez|nez|rez)\b)(?-i:\p{Ll}{3,}ez|N['’]\p{Ll}+ez)\b
