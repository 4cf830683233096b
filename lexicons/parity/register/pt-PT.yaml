# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
# In Portugal the third person, mostly with no pronoun, is the formal address.
weak_formal:
  - \b(?:você|seus?|suas?|lhe|si|consigo|queira|poderá|aceda|clique|contacte|indique|verifique|hesite)\b
familiar: []
