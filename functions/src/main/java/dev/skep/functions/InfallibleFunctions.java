package dev.skep.functions;

import dev.skep.expression.Literal;
import dev.skep.expression.function.FunctionDefinition;
import java.util.Set;

/**
 * The functions that raise no error for any row, which the optimizer may therefore move past a guard. A function that is not
 * listed is taken to be able to fail, unless its binder says otherwise, as those of arithmetic do. Running out of memory or
 * stack does not count as failing.
 */
final class InfallibleFunctions {
    private static final Set<String> ALWAYS = names("""
        & | ^ ~ shiftleft shiftright shiftrightunsigned $bigint_bound $element_fields greatest least
        exp ln log2 log10 log power sqrt cbrt sin cos tan asin acos atan sinh cosh tanh degrees radians sign factorial rand
        date_add date_sub datediff add_months months_between last_day next_day to_epoch_milli
        year quarter month weekofyear day dayofweek hour minute second
        length character_length octet_length substr substring_index trim ltrim rtrim instr locate find_in_set ascii
        upper lower initcap soundex levenshtein concat concat_ws replace translate reverse elt field like likeall likeany
        hex unhex bin conv base64 chr quote crc32 md5 sha1 sha2 hash murmur_hash mask_hash get_json_object
        array map struct named_struct index size map_keys map_values explode posexplode inline json_tuple
        array_contains array_position array_append array_remove array_compact array_distinct array_union
        array_intersect array_except array_min array_max array_join sort_array
        """);

    /** These fail only for a bad pattern, zone or length. As a literal, that is wrong for every row alike. */
    private static final Set<String> WITH_LITERAL_OPTIONS = names("""
        rlike regexp_extract regexp_replace split str_to_map parse_url lpad rpad repeat
        date_format unix_timestamp from_utc_timestamp to_utc_timestamp
        """);

    private InfallibleFunctions() {}

    private static Set<String> names(String text) {
        return Set.of(text.strip().replace('\n', ' ').split(" "));
    }

    /** The function, with calls that say so if they cannot fail. */
    static FunctionDefinition declare(FunctionDefinition function) {
        boolean always = ALWAYS.contains(function.name());
        if (!always && !WITH_LITERAL_OPTIONS.contains(function.name())) {
            return function;
        }
        return function.neverFailingIf(
                call -> always || call.arguments().stream().skip(1).allMatch(Literal.class::isInstance));
    }
}
