"""The detector of Sayeedi et al. (2026), as published."""
