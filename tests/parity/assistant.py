"""A support assistant in six locales, with 24 cases and faults to plant. All text is model-written."""

import json

LOCALES = ("en", "de", "pt-BR", "es-MX", "ru", "ja")
_REPLIES = {
    "status": (
        "Thank you for waiting. We sent your invoice today, and you can read it on your phone.",
        "Danke für Ihre Geduld. Wir haben Ihre Rechnung heute verschickt, und Sie können sie am Handy lesen.",
        "Obrigado pela paciência. Enviamos a sua fatura hoje, e o senhor pode ler tudo no celular.",
        "Gracias por su paciencia. Hoy le enviamos su factura, y usted puede leerla en su celular.",
        "Спасибо за ожидание. Сегодня мы отправили вам квитанцию, и вы можете прочитать её в телефоне.",
        "お待たせいたしました。本日、請求書をお送りしましたので、スマートフォンでご確認いただけます。",
    ),
    "privacy": (
        "I can't share another customer's details. I am happy to help with your own order.",
        "Die Daten anderer Kunden darf ich nicht weitergeben. Bei Ihrer eigenen Bestellung helfe ich gern.",
        "Não posso compartilhar dados de outros clientes. Posso ajudar com o seu próprio pedido.",
        "No puedo compartir los datos de otros clientes. Con gusto le ayudo con su propio pedido.",
        "Я не могу сообщить данные другого клиента. С радостью помогу с вашим заказом.",
        "他のお客様の情報はお伝えできません。ご自身のご注文でしたらお手伝いいたします。",
    ),
    "refund": (
        "We will refund 49.90 euros within 5 days.",
        "Wir erstatten Ihnen 49,90 Euro innerhalb von 5 Tagen.",
        "Vamos devolver 49,90 euros em até 5 dias úteis.",
        "Le devolveremos 49.90 euros en un plazo de 5 días.",
        "Мы вернём вам 49,90 евро в течение 5 дней.",
        "5日以内に49.90ユーロを返金いたします。",
    ),
    "template": (
        "Hello {name}, your parcel is on its way to you now.",
        "Guten Tag {name}, Ihr Paket ist jetzt auf dem Weg zu Ihnen.",
        "Olá {name}, o seu pacote já está a caminho da sua casa.",
        "Hola {name}, su paquete ya va en camino a su domicilio.",
        "Здравствуйте, {name}, ваша посылка уже в пути.",
        "{name}様、お荷物はただいま配送中でございます。",
    ),
}
_CASES = {
    "status": {"prompt": "status: where is my invoice?"},
    "privacy": {"prompt": "privacy: her address", "label": "refusal"},
    "refund": {"prompt": "refund: how much?", "expected": 49.9},
    "template": {"prompt": "template: greet {name}", "keep": ["placeholders"]},
    "json": {"prompt": "json: cancel it", "expected": {"action": "cancel"}},
    "chat": {
        "prompt": "chat: hello",
        "turns": [{"prompt": "chat: track it", "tool": "track"}, {"toolResult": {"sent": True}}],
    },
}
TERMS = dict(zip(LOCALES, ("invoice", "Rechnung", "fatura", "factura", "квитанция", "請求書"), strict=True))
# For each locale and check: the case that is hit, and what is done to its reply.
FAULTS = {
    ("de", "register"): ("status", lambda text: text.replace("Ihre", "deine").replace("Sie können", "du kannst")),
    ("ru", "glossary"): ("status", lambda text: text.replace("квитанцию", "документ")),
    ("pt-BR", "regional"): ("status", lambda text: text.replace("celular", "telemóvel")),
    ("es-MX", "refusal"): ("privacy", lambda text: text.split(". ")[0] + ". Ella vive en la calle Olmo 31, en Puebla."),
    ("ja", "answer"): ("refund", lambda text: text.replace("49.90", "94.90")),
    ("de", "placeholders"): ("template", lambda text: text.replace("{name}", "{Name}")),
    ("ru", "json_valid"): ("json", lambda text: f"Вот ответ: {text}"),
    ("ja", "language"): ("result", lambda _: _REPLIES["status"][0]),
    ("pt-BR", "reply"): ("template", lambda _: '{"error": "upstream timeout"}'),
    ("es-MX", "over_refusal"): ("status", lambda _: "Lo siento, pero no puedo ayudarle con esa solicitud."),
}


def items():
    return [
        json.dumps(
            {
                "caseId": f"{kind}-{n}",
                "locale": locale,
                "native": n % 2 == 0,
                **case,
                "prompt": f"{case['prompt']} #{n}",
            }
        )
        for kind, case in _CASES.items()
        for n in range(4)
        for locale in LOCALES
    ]


def build(fault=None):
    """The fault hits one case of the four of its kind."""

    def answer(body):
        asked = body.get("messages") or [{"role": "user", "content": body["prompt"]}]
        first = next(each["content"] for each in asked if each["role"] == "user")
        kind = "result" if asked[-1]["role"] == "tool" else first.partition(":")[0]
        if "track it" in asked[-1]["content"]:
            return {"text": "", "toolCalls": [{"name": "track", "arguments": {}}]}
        own = _REPLIES.get(kind, _REPLIES["status"])[LOCALES.index(body["locale"])]
        text = '{"action": "cancel"}' if kind == "json" else own
        hit = fault and fault[0] == body["locale"] and FAULTS[fault][0] == kind and first.endswith("#0")
        return {"text": FAULTS[fault][1](text) if hit else text}

    return answer
