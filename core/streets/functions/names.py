"""The usual names of a layer's fields and of a table's columns, folded."""

from __future__ import annotations

from collections.abc import Sequence

from .spelling import folded_names

OSM_USE_KEYS = folded_names("amenity healthcare government shop office craft tourism leisure")
OSM_FALLBACK_KEYS = folded_names("building landuse")
"""These describe the house or the plot, so they count only where no use is known."""
TAG_LISTS = folded_names("other_tags all_tags tags")

CATEGORIES = folded_names(
    "category categories poi_category cat type types poi_type typecode type_code tag std_tag "
    "fclass class kind 类别 类型 分类 标签 行业分类 poi类别 poi类型 poi分类 类型编码 分类编码 "
    "类别编码 分类代码 类型代码"
)
LEVELS = (
    folded_names("level1 category1 type1 bigtype 大类 一级 一级分类 一级类别 一级行业分类"),
    folded_names("level2 category2 type2 midtype 中类 二级 二级分类 二级类别 二级行业分类"),
    folded_names("level3 category3 type3 smalltype 小类 三级 三级分类 三级类别"),
)

FUNCTION_COLUMNS = folded_names(
    "function functions urban_function 功能 功能类别 功能类型 功能分类 功能区 城市功能 用途"
)
CLASS_COLUMNS = folded_names("class group use label")
"""These head the functions where no column has a name that says so for certain."""
KEY_COLUMNS = folded_names("key field osm_key 键 字段")
VALUE_COLUMNS = (*folded_names("value osm_value 值 原始类别"), *CATEGORIES, "code", "编码", "代码")
IGNORED_COLUMNS = folded_names(
    "id fid no no. # count note notes comment comments remark remarks description 序号 编号 备注 "
    "说明 数量"
)


def positions(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """Return where the wanted names stand among folded names, in the order of ``wanted``."""
    return [names.index(name) for name in dict.fromkeys(wanted) if name in names]


def level_positions(names: Sequence[str]) -> list[int]:
    """Return where the levels of a category stand among folded names, the broadest first."""
    return [found[0] for level in LEVELS if (found := positions(names, level))]
