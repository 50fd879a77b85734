#include "draw/scene-key.h"

#include "base/i18n.h"
#include "model/domain.h"

static const double SWATCH_WIDTH = 18, SWATCH_HEIGHT = 4, GAP = 6;

guint ha_scene_lay_key(const HaScene *scene, HaPoint at, HaKeyEntry entries[HA_N_DOMAINS]) {
  bool present[HA_N_DOMAINS] = {false};
  guint count = 0;
  for (guint i = 0; i < scene->n_bonds; i++)
    present[scene->links[i].domain] = true;
  for (HaDomain domain = HA_DOMAIN_NONE + 1; domain < HA_N_DOMAINS; domain++) {
    if (!present[domain])
      continue;
    const HaText *title =
        ha_lettering_get(scene->lettering, HA_FACE_DETAIL, _(ha_domain_info(domain)->title));
    HaBox swatch = ha_box_around((HaPoint){round(at.x) + SWATCH_WIDTH / 2, at.y}, SWATCH_WIDTH / 2,
                                 SWATCH_HEIGHT / 2);
    entries[count++] =
        (HaKeyEntry){domain, swatch, title, {swatch.right + GAP + title->width / 2, at.y}};
    at.x = swatch.right + title->width + 3 * GAP;
  }
  return count;
}

void ha_scene_paint_key(cairo_t *cr, const HaScene *scene, const HaInks *inks, HaPoint at) {
  HaKeyEntry entries[HA_N_DOMAINS];
  guint count = ha_scene_lay_key(scene, at, entries);
  for (const HaKeyEntry *entry = entries; entry < entries + count; entry++) {
    ha_tint_use(cr, inks->domains[entry->domain], 1);
    cairo_rectangle(cr, entry->swatch.left, entry->swatch.top, SWATCH_WIDTH, SWATCH_HEIGHT);
    cairo_fill(cr);
    ha_tint_use(cr, inks->ink, 1);
    ha_text_show(cr, entry->title, entry->centre);
  }
}
