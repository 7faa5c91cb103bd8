"""Takes in a screenshot. What is kept is drawn afresh, so it is a picture and nothing else."""

from dataclasses import dataclass
from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps, UnidentifiedImageError

from gin.refusal import quoted

MOST_MEGABYTES = 10
_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_MOST_PIXELS = 64_000_000
_LONGEST_SIDE = 4000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


@dataclass(frozen=True)
class Picture:
    content: bytes
    content_type: str


def read(upload: "UploadedFile[bytes]") -> Picture:
    """Drawing it afresh also drops where and on what a photograph was taken."""
    name = quoted(upload.name or "")
    if (upload.size or 0) > _MOST_BYTES:
        raise ValidationError(f"{name} is larger than {MOST_MEGABYTES} MB.")
    try:
        with Image.open(upload, formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            return _redrawn(image)
    except UnidentifiedImageError:
        raise ValidationError(
            f"{name} is not an image that Upcard can read. Send a PNG, JPEG, GIF, WebP or BMP."
        ) from None
    except Image.DecompressionBombError:
        raise ValidationError(f"{name} has too many pixels. Send a smaller picture.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ValidationError(f"{name} is damaged or cut short. Try sending it again.") from None


def _redrawn(image: Image.Image) -> Picture:
    is_photograph = image.format in ("JPEG", "MPO", "WEBP")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    plain = Image.new("RGB", upright.size, "white")
    plain.paste(upright, mask=upright)
    if not is_photograph and len((exact := _saved(plain, "png")).content) <= _MOST_BYTES:
        return exact
    return _saved(plain, "jpeg")


def _saved(image: Image.Image, kind: str) -> Picture:
    content = BytesIO()
    image.save(content, kind, quality=90)
    return Picture(content.getvalue(), f"image/{kind}")
