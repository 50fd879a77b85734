#include "model/encoding.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, HALF_BITS = 10 };

static gunichar unit_at(const guchar *bytes, bool big_endian) {
  return bytes[big_endian] | bytes[!big_endian] << 8;
}

static bool is_half(gunichar unit, gunichar surrogate) {
  return unit >> HALF_BITS == surrogate >> HALF_BITS;
}

static char *decode_utf16(const guchar *bytes, gsize length, bool big_endian) {
  GString *text = g_string_sized_new(length);
  for (gsize i = 0; i + 1 < length; i += 2) {
    gunichar c = unit_at(bytes + i, big_endian);
    gunichar next = i + 3 < length ? unit_at(bytes + i + 2, big_endian) : 0;
    if (is_half(c, HIGH_SURROGATE) && is_half(next, LOW_SURROGATE)) {
      c = 0x10000 + ((c - HIGH_SURROGATE) << HALF_BITS) + (next - LOW_SURROGATE);
      i += 2;
    }
    g_string_append_unichar(text, c && g_unichar_validate(c) ? c : REPLACEMENT);
  }
  if (length % 2)
    g_string_append_unichar(text, REPLACEMENT);
  return g_string_free(text, FALSE);
}

static gunichar decode_byte(guchar byte) {
  /* Windows-1252 has its quotes and dashes where Latin-1 has controls. */
  static const wchar_t windows[] = L"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  if (!byte)
    return REPLACEMENT;
  return byte >= 0x80 && byte < 0xA0 ? (gunichar)windows[byte - 0x80] : byte;
}

/* Byte by byte, so that a file edited under both encodings keeps both parts. */
static char *decode_utf8_or_latin1(const char *bytes, gsize length) {
  GString *text = g_string_sized_new(length);
  const char *end = bytes + length;
  while (bytes < end) {
    const char *valid_end = NULL;
    g_utf8_validate_len(bytes, end - bytes, &valid_end);
    g_string_append_len(text, bytes, valid_end - bytes);
    bytes = valid_end;
    if (bytes < end)
      g_string_append_unichar(text, decode_byte(*bytes++));
  }
  return g_string_free(text, FALSE);
}

static bool starts_with(const char *bytes, gsize length, const char *mark) {
  return length >= strlen(mark) && !memcmp(bytes, mark, strlen(mark));
}

char *ha_text_decode(const char *bytes, gsize length, bool *had_bom) {
  bool has_bom = starts_with(bytes, length, HA_UTF8_BOM);
  if (had_bom)
    *had_bom = has_bom;
  if (has_bom)
    return decode_utf8_or_latin1(bytes + strlen(HA_UTF8_BOM), length - strlen(HA_UTF8_BOM));
  bool big_endian = starts_with(bytes, length, "\xFE\xFF");
  if (big_endian || starts_with(bytes, length, "\xFF\xFE"))
    return decode_utf16((const guchar *)bytes + 2, length - 2, big_endian);
  /* Without a BOM, UTF-16 shows in the zero halves of its first two characters. */
  if (length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3])
    return decode_utf16((const guchar *)bytes, length, !bytes[0]);
  return decode_utf8_or_latin1(bytes, length);
}
