#include "draw/inks.h"

#define RGB(hex)                                                                                   \
  { ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex)&0xff) / 255.0 }

/* The domains have the colours of Okabe and Ito's palette for colour-blind readers, but for its
 * yellow, which cannot be seen on white. */
const HaInks *ha_inks(bool dark) {
  static const HaInks LIGHT = {
      .ink = RGB(0x1c1c1f),
      .faint = RGB(0x68686e),
      .signal = RGB(0x1b7a6e),
      .derivative = RGB(0xc25400),
      .free_choice = RGB(0x8939a4),
      .warning = RGB(0xd9a000),
      .error = RGB(0xc01c28),
      .accent = RGB(0x1c71d8),
      .power = RGB(0xb84e00),
      .energy = RGB(0x009e73),
      .domains = {[HA_DOMAIN_TRANSLATIONAL] = RGB(0x009e73),
                  [HA_DOMAIN_ROTATIONAL] = RGB(0xe69f00),
                  [HA_DOMAIN_ELECTRICAL] = RGB(0x0072b2),
                  [HA_DOMAIN_HYDRAULIC] = RGB(0x56b4e9),
                  [HA_DOMAIN_THERMAL] = RGB(0xd55e00),
                  [HA_DOMAIN_CHEMICAL] = RGB(0xcc79a7),
                  [HA_DOMAIN_MAGNETIC] = RGB(0x332288)},
  };
  static const HaInks DARK = {
      .ink = RGB(0xf0f0ee),
      .faint = RGB(0xa9a9ae),
      .signal = RGB(0x6fd0c0),
      .derivative = RGB(0xffa348),
      .free_choice = RGB(0xdc8add),
      .warning = RGB(0xf8e45c),
      .error = RGB(0xff7b63),
      .accent = RGB(0x78aeed),
      .power = RGB(0xf5a623),
      .energy = RGB(0x2fc79b),
      .domains = {[HA_DOMAIN_TRANSLATIONAL] = RGB(0x009e73),
                  [HA_DOMAIN_ROTATIONAL] = RGB(0xe69f00),
                  [HA_DOMAIN_ELECTRICAL] = RGB(0x0072b2),
                  [HA_DOMAIN_HYDRAULIC] = RGB(0x56b4e9),
                  [HA_DOMAIN_THERMAL] = RGB(0xd55e00),
                  [HA_DOMAIN_CHEMICAL] = RGB(0xcc79a7),
                  [HA_DOMAIN_MAGNETIC] = RGB(0xf0e442)},
  };
  return dark ? &DARK : &LIGHT;
}

void ha_tint_use(cairo_t *cr, HaTint tint, double alpha) {
  cairo_set_source_rgba(cr, tint.red, tint.green, tint.blue, alpha);
}
