"""Randomly initialised models of real architectures, with real tokenizer classes over a tiny vocabulary."""

import json

import sentencepiece
import tokenizers
import torch
import transformers

SIZES = {
    "d_model": 16,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
}
SIZES |= {"encoder_ffn_dim": 16, "decoder_ffn_dim": 16, "max_position_embeddings": 64, "init_std": 0.7}


def _pieces(folder, specials):
    folder.mkdir()
    text = iter(["the quick brown fox jumps over a lazy dog", "Hello world."] * 5)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=text, model_prefix=str(folder / "pieces"), vocab_size=40, model_type="bpe", minloglevel=2
    )
    processor = sentencepiece.SentencePieceProcessor(model_file=str(folder / "pieces.model"))
    tokens = dict.fromkeys([*specials, *map(processor.id_to_piece, range(3, 40))])
    vocabulary = {token: number for number, token in enumerate(tokens)}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    return str(folder / "pieces.model"), str(folder / "vocab.json"), vocabulary


def translator(folder, kind):
    torch.manual_seed(1)
    if kind == "marian":
        pieces, path, vocabulary = _pieces(folder, ["</s>", "<unk>", "<pad>", ">>deu<<", ">>fra<<"])
        tokenizer = transformers.MarianTokenizer(pieces, pieces, path)
        ids = {"pad_token_id": 2, "eos_token_id": 0, "decoder_start_token_id": 2}
        model = transformers.MarianMTModel(transformers.MarianConfig(vocab_size=len(vocabulary), **ids, **SIZES))
    else:
        pieces, path, vocabulary = _pieces(folder, ["<s>", "<pad>", "</s>", "<unk>"])
        if kind == "m2m":
            tokenizer = transformers.M2M100Tokenizer(path, pieces)
        else:
            tokenizer = transformers.NllbTokenizer(vocab=vocabulary, merges=[])
        model = transformers.M2M100ForConditionalGeneration(transformers.M2M100Config(vocab_size=300, **SIZES))
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


CHAT_TEMPLATE = (
    "{% for turn in messages %}<turn>{{ turn.role }}\n{{ turn.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<turn>assistant\n{% endif %}"
)


def trained_tokenizer(texts=("the quick brown fox jumps over a lazy dog",), size=300, special=()):
    """Byte-level, so that it spells any text."""
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    specials = ["<pad>", "</s>", "<turn>", *special]
    tokenizer.train_from_iterator(texts, size, min_frequency=1, show_progress=False, special_tokens=specials)
    return transformers.TokenizersBackend(tokenizer_object=tokenizer._tokenizer, pad_token="<pad>", eos_token="</s>")


CAUSAL_SIZES = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "initializer_range": 0.5}
CAUSAL_SIZES |= {"num_attention_heads": 2, "num_key_value_heads": 2, "pad_token_id": 0, "eos_token_id": 1}
GEMMA_4 = {"head_dim": 8, "global_head_dim": 16, "hidden_size_per_layer_input": 8, "vocab_size_per_layer_input": 400}
GEMMA_4 |= {"layer_types": ["sliding_attention", "full_attention"]}


def causal(folder, kind="Llama", template=CHAT_TEMPLATE, special=(), weights=True, **sizes):
    tokenizer = trained_tokenizer(special=special)
    tokenizer.chat_template = template
    config = getattr(transformers, f"{kind}Config")(**{"vocab_size": len(tokenizer)} | CAUSAL_SIZES | sizes)
    torch.manual_seed(1)
    (transformers.AutoModelForCausalLM.from_config(config) if weights else config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def madlad(folder):
    tokenizer = trained_tokenizer()
    tokenizer.add_tokens(["<2de>", "<2fr>", "<2zh>", "<2zh_Hant>"])
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "initializer_factor": 4.0}
    torch.manual_seed(1)
    config = transformers.T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def mbart(folder, fifty):
    processor = sentencepiece.SentencePieceProcessor(model_file=_pieces(folder, [])[0])
    pieces = [(piece, 0.0) for piece in (("<unk>", "<s>", "</s>") if fifty else ("<s>", "<pad>", "</s>", "<unk>"))]
    pieces += [(processor.id_to_piece(number), -1.0) for number in range(3, 40)]
    tokenizer = (transformers.MBart50Tokenizer if fifty else transformers.MBartTokenizer)(vocab=pieces, bos_token="<s>")
    start = {"decoder_start_token_id": 2} if fifty else {}
    torch.manual_seed(1)
    config = transformers.MBartConfig(
        vocab_size=len(tokenizer), forced_eos_token_id=None, normalize_before=True, **start, **SIZES
    )
    transformers.MBartForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def encoder_tokenizer(texts, size):
    """Byte-level, and wrapping a text or a pair of texts as XLM-R's does."""
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(texts, size, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"])
    tokenizer.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    marks = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>"}
    return transformers.TokenizersBackend(tokenizer_object=tokenizer._tokenizer, model_max_length=512, **marks)


def encoder(folder, config, tokenizer, loader=transformers.AutoModel):
    torch.manual_seed(1)
    loader.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def entailment(folder, tokenizer, **sizes):
    """With the kind of attention that mDeBERTa has."""
    attention = {"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"]}
    attention |= {"share_att_key": True, "norm_rel_ebd": "layer_norm", "position_biased_input": False}
    labels = dict(enumerate(("entailment", "neutral", "contradiction")))
    config = transformers.DebertaV2Config(id2label=labels, pad_token_id=1, **attention, **sizes)
    return encoder(folder, config, tokenizer, transformers.AutoModelForSequenceClassification)
