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
