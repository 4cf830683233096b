"""The reference libraries' scores, called as their users call them."""

import jiwer
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

ROUGE = ("rouge1", "rouge2", "rougeL")


class Tokenizer:
    def __init__(self, tokenize):
        self.tokenize = tokenize


def rouge(hypotheses, references, tokenize=None):
    scorer = RougeScorer(ROUGE, use_stemmer=True, tokenizer=tokenize and Tokenizer(tokenize))
    rows = [scorer.score_multi(wanted, text) for text, wanted in zip(hypotheses, references, strict=True)]
    return {name: sum(row[name].fmeasure for row in rows) / len(rows) for name in ROUGE}


def all_but_ter(hypotheses, references, tokenize=None):
    return {
        "bleu": sacrebleu.corpus_bleu(hypotheses, [references]).score,
        "chrf": sacrebleu.corpus_chrf(hypotheses, [references]).score,
        "wer": jiwer.wer(references, hypotheses),
        "cer": jiwer.cer(references, hypotheses),
    } | rouge(hypotheses, [[text] for text in references], tokenize)


def bert_scorer(model, layer, **options):
    """With the prefix space that bert-score asks for in a way that transformers 5 ignores."""
    from bert_score import BERTScorer
    from transformers import AutoTokenizer

    scorer = BERTScorer(model_type=model, num_layers=layer, **options)
    if "roberta" in model and "xlm" not in model:
        scorer._tokenizer = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
    return scorer
