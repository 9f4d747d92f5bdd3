"""How well text stands out from its background."""


def luminance(colour):
    shares = (part / 255 for part in colour.get_truecolor())
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(style):
    """As WCAG 2 defines it."""
    darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
    return (lighter + 0.05) / (darker + 0.05)
