"""A LoRA that is trained for a few steps on model-written sentences, with a checkpoint after some of them."""

import peft
import torch
import transformers

from tests.engines.generating import SMOL, requests_for

PAIRS = {
    "The cat sleeps.": "Die Katze schläft.",
    "Thank you very much.": "Vielen herzlichen Dank.",
    "It is late.": "Es ist schon spät.",
}
STEPS = (1, 4, 12)


def train(folder):
    """Writes checkpoint-N for each of STEPS, and the last of them merged into its model."""
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMOL)
    base = transformers.AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    model = peft.get_peft_model(base, peft.LoraConfig(r=4, lora_alpha=16, target_modules=["q_proj", "v_proj"]))
    chats = [
        [{"role": "user", "content": request.messages[-1].content}, {"role": "assistant", "content": text}]
        for request, text in zip(requests_for(list(PAIRS), pair="en-de"), PAIRS.values(), strict=True)
    ]
    batch = tokenizer.apply_chat_template(chats, padding=True, return_dict=True, return_tensors="pt")
    labels = batch["input_ids"].masked_fill(batch["attention_mask"] == 0, -100)
    optimiser = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], 5e-3)
    for step in range(1, STEPS[-1] + 1):
        model(**batch, labels=labels).loss.backward()
        optimiser.step(), optimiser.zero_grad()
        if step in STEPS:
            model.save_pretrained(folder / f"checkpoint-{step}")
    model.merge_and_unload().save_pretrained(folder / "merged")
    tokenizer.save_pretrained(folder / "merged")
