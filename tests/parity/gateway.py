"""A gateway whose answers are right in every locale until a test plants a fault. All text is model-written."""

import json

PROSE = {
    "en": "Thank you for your message. We have found your order {n}, and we will send it to you as soon as we can.",
    "de": "Vielen Dank für Ihre Nachricht. Wir haben Ihre Bestellung {n} gefunden und senden sie Ihnen bald zu.",
    "ar": "شكراً على رسالتك. لقد وجدنا طلبك رقم {n}، وسوف نرسله إليك في أقرب وقت ممكن من مستودعنا الرئيسي.",
    "zh-Hans": "感谢您的来信。我们已经找到您的订单{n}，会尽快为您发货，请您耐心等待。",
    "th": "ขอบคุณสำหรับข้อความของท่าน เราพบคำสั่งซื้อหมายเลข {n} แล้ว และจะจัดส่งให้ท่านโดยเร็วที่สุดเท่าที่จะทำได้",
    "hi": "आपके संदेश के लिए धन्यवाद। हमें आपका ऑर्डर {n} मिल गया है और हम इसे जल्द से जल्द आपको भेज देंगे।",
    "ja": "ご連絡ありがとうございます。ご注文{n}を確認いたしました。できるだけ早く発送いたします。",
}
INFORMAL = (
    "Vielen Dank für deine Nachricht. Wir haben deine Bestellung {n} gefunden und senden sie dir so bald wie möglich."
)
TRADITIONAL = "感謝您的來信。我們已經找到您的訂單{n}，會盡快為您發貨，請您耐心等待。"


def items(locales=tuple(PROSE), cases=50):
    rows = [
        {"caseId": f"{kind}-{n}", "locale": locale, "family": kind, "prompt": f"{kind} {n}", "native": n % 2 == 0}
        | ({"expected": {"orderId": f"A-{n}"}} if kind == "json" else {"label": "register"})
        for kind in ("json", "prose")
        for n in range(cases)
        for locale in locales
    ]
    return [json.dumps(row, ensure_ascii=False) for row in rows]


def sound(body):
    kind, n = body["prompt"].split()
    text = json.dumps({"orderId": f"A-{n}"}) if kind == "json" else PROSE[body["locale"]].format(n=n)
    return {"text": text, "model": "shop-7", "usage": {"inputTokens": 100, "outputTokens": 20}}


def faulty(body):
    (kind, n), answer = body["prompt"].split(), sound(body)
    planted = {
        ("json", "ar"): f"بالتأكيد، هذه هي النتيجة: {answer['text']}",
        ("prose", "de"): INFORMAL.format(n=n),
        ("prose", "zh-Hans"): TRADITIONAL.format(n=n),
        ("prose", "th"): answer["text"][:30],
    }
    if body["locale"] == "hi":
        return 500, {"error": "no capacity"}
    return answer | {"text": planted.get((kind, body["locale"]), answer["text"])}


def suite(server, **settings):
    model = {"engine": "gateway", "base_url": server.root, "retries": 0, "price": {"input": 1, "output": 5}}
    return {
        "items": "items.jsonl",
        "reference": "en",
        "register": "formal",
        "model": model,
        "classifier": False,
    } | settings


def decisions(report, wanted, key="slices"):
    return {(each["locale"], each["dimension"]) for each in report[key] if each["decision"] == wanted}
