"""Presets and users' tables give POIs their functions."""

import pytest

from clusterscape.core.errors import InputError
from clusterscape.core.streets.functions import PoiSettings, classify_pois, mapping_from_rows
from clusterscape.core.streets.functions.mapping import FUNCTIONS
from clusterscape.core.streets.functions.mapping_table import preset_mapping
from clusterscape.core.tables import parse_table


def classify(columns, preset="osm", table=None, field=None):
    mapping = None if table is None else mapping_from_rows(parse_table(table))
    return classify_pois(columns, PoiSettings(preset=preset, mapping=mapping, category_field=field))


def function_of(poi, *settings):
    return classify({field: [value] for field, value in poi.items()}, *settings).function[0]


@pytest.mark.parametrize("preset", ["osm", "baidu", "amap"])
def test_presets_give_exactly_the_six_functions(preset):
    assert preset_mapping(preset).functions == sorted(FUNCTIONS)


@pytest.mark.parametrize(
    ("poi", "expected"),
    [
        ({"AMENITY": " Fast Food"}, "commercial"),
        ({"shop": "anything_new"}, "commercial"),
        ({"shop": "vacant"}, None),
        ({"shop": "no", "building": "house"}, "residential"),
        ({"office": "government"}, "administrative"),
        ({"amenity": "school;theatre"}, "education"),
        ({"building": "apartments", "amenity": "pharmacy"}, "medical"),
        ({"amenity": "parking", "shop": "supermarket"}, "commercial"),
        ({"amenity": "toilets", "building": "public"}, None),
        ({"amenity": "spaceport", "building": "public"}, "public_service"),
        ({"other_tags": r'"note"=>"\"shop\"=>\"x\"","amenity"=>"library"'}, "public_service"),
        ({"other_tags": '{"disused:shop": "books", "amenity": "clinic"}'}, "medical"),
        ({"other_tags": {"amenity": "clinic"}, "building": "house"}, "medical"),
        ({"fclass": "town_hall"}, "administrative"),
        ({"fclass": "kindergarten"}, "education"),
        ({"fclass": "recycling_glass"}, None),
        ({"category": "amenity=bank"}, "commercial"),
    ],
)
def test_osm(poi, expected):
    assert function_of(poi) == expected


@pytest.mark.parametrize(
    ("preset", "poi", "expected"),
    [
        ("baidu", {"tag": "房地产;住宅区"}, "residential"),
        ("baidu", {"tag": "房地产； 写字楼"}, "commercial"),
        ("baidu", {"tag": "写字楼"}, "commercial"),
        ("baidu", {"tag": "医疗;其他"}, "medical"),
        ("baidu", {"tag": "金融;ａｔｍ"}, None),
        ("baidu", {"tag": "生活服务;公共厕所"}, None),
        ("baidu", {"tag": "出入口;门"}, None),
        ("baidu", {"type": "cater", "tag": "美食;中餐厅"}, "commercial"),
        ("baidu", {"category": "金融", "tag": "金融;ATM"}, None),
        ("baidu", {"一级分类": "房地产", "二级分类": "写字楼"}, "commercial"),
        ("amap", {"type": "科教文化服务;学校;小学"}, "education"),
        ("amap", {"type": "科教文化服务;图书馆;图书馆|餐饮服务;咖啡厅;咖啡厅"}, "public_service"),
        ("amap", {"type": "[]", "typecode": "120302"}, "residential"),
        ("amap", {"typecode": 90101}, "medical"),
        ("amap", {"typecode": 50100.0}, "commercial"),
        ("amap", {"typecode": "160302|160100"}, None),
    ],
)
def test_chinese_providers(preset, poi, expected):
    assert function_of(poi, preset) == expected


@pytest.mark.parametrize(
    "table",
    [
        "cafe,Food\nbar,food",
        "My classes\n\ncafe;Food\nbar;Food\n",
        "Functions, second try\nCategory,Function\nCAFE , Food\nbar,Food\nbar,Food",
        "Kategorie;Nutzung\ncafe;Food\nbar;Food",
        "功能，类别\nFood，cafe\nFood，bar",
        "type,category\ncafe,Food\nbar,Food",
        "fid,from,to\n1,cafe,Food\n2,bar,Food",
        "note,function,category\n,Food,cafe|bar\n# more to come",
        "key,value,function\ntype,cafe,Food\ntype,bar,Food",
        "cafe,Food,notes\nbar,Food,late",
        "function,thing\nFood,cafe\nFood,bar",
        "cafe,Food\ncat,Pets\nbar,Food",
    ],
)
def test_tables_as_users_type_them(table):
    assert classify({"type": ["cafe", "bar"]}, "custom", table).function.tolist() == ["Food"] * 2


def test_a_tables_heading_finds_the_field():
    assert function_of({"name": "x", "业态": "火锅"}, "custom", "业态,功能\n火锅,餐饮") == "餐饮"


def test_codes_match_whichever_side_a_spreadsheet_changed():
    pois = classify({"typecode": ["050118", 60100, "070000"]}, "custom", "50100.0,a\n060100,b\n7,c")
    assert pois.function.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("poi", "table", "expected"),
    [
        ({"amenity": "pharmacy", "healthcare": "pharmacy"}, "amenity=pharmacy,none", None),
        ({"amenity": "pharmacy", "healthcare": "pharmacy"}, "healthcare=pharmacy,x", "x"),
        ({"amenity": "bench"}, "bench,Public Service", "public_service"),
        ({"fclass": "pharmacy"}, "amenity=pharmacy,commercial", "commercial"),
        ({"other_tags": '"historic"=>"castle"'}, "historic=*,heritage", "heritage"),
        ({"amenity": "cafe", "building": "yes"}, "building=*,residential", "commercial"),
    ],
)
def test_a_table_overrides_and_extends_the_preset(poi, table, expected):
    assert function_of(poi, "osm", table) == expected


def test_unknown_is_told_from_none_and_from_missing():
    pois = classify(
        {
            "amenity": ["cafe", "bench", "spaceport", "spaceport", None, float("nan")],
            "building": [None, None, "yes", None, "", None],
        }
    )
    assert pois.counts == {"commercial": 1}
    assert pois.no_function == {"amenity=bench": 1}
    assert pois.unmatched == {"amenity=spaceport": 2}
    assert pois.without_category == 2


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("category,function\ncafe,a\n\n Cafe ,b", "Rows 2 and 4 .* both “a” and “b”"),
        ("050100,a\n50100,", "Rows 1 and 2 .* “none”"),
        ("cafe\nbar", "two columns"),
        ("", "two columns"),
        ("category,function", "only a header"),
        ("cafe,a,b\nbar,a,b", "more than two columns"),
        ("category;function\n房地产;住宅区;residential\nbar;a", "Row 2 .* quotes"),
        ("category,function\n,a", "Row 2 .* no category"),
        ("shop,a", "matches no POI.*cafe.*shop"),
        (None, "needs a mapping table"),
    ],
)
def test_faulty_tables_are_explained(table, message):
    with pytest.raises(InputError, match=message):
        classify({"type": ["cafe"]}, "custom", table)


@pytest.mark.parametrize(
    ("columns", "field", "message"),
    [
        ({"type": ["美食;中餐厅"]}, None, "“osm” matches no POI.*美食;中餐厅"),
        ({"name": ["x"]}, None, "Its fields are: name"),
        ({"amenity": ["cafe"]}, "kind", "no field “kind”"),
        ({"amenity": [None]}, None, "No POI has a category"),
    ],
)
def test_a_layer_that_cannot_match_is_explained(columns, field, message):
    with pytest.raises(InputError, match=message):
        classify(columns, field=field)
