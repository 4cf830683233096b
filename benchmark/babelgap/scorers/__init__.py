"""Whatever measures a translation: metrics, detectors and judges."""
