# Model-written, and not reviewed by a native speaker. The keys are explained in docs/parity-checks.md.
# Formal Arabic is Modern Standard Arabic, and the signs of informality are the everyday words of its dialects.
informal:
  - \b[وف]?(?:مش|عايز|عاوز|عايزة|دلوقتي|[إا]زاي|[إا]زيك|عشان|علشان|كده|[إا]حنا|[أا]يوه|معلش|برضو|برضه|مفيش|لسه|كويس|بتاع\w*|النهارده)\b
  - \b[وف]?(?:بدك|بدكم|ليش|[إا]يش|هلق|هيك|كيفك|مافي|منيح|هيدا|هيدي|كتير|اللي|شلون\w*|ماكو|تبغى|[أا]بغى|واش|بزاف|ديال\w*|كيفاش|دابا|برشا)\b
# Standard Arabic is right in a friendly reply too.
neutral:
  - \p{Arabic}{2}
