<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  The Metal Shading Language: C++ as in gpu-common.xml, with the names of the Metal library.
-->
<language name="Metal" section="Sources" extensions="*.metal" priority="10" indenter="cstyle" style="C++"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="qualifiers">
      <item>constant</item>
      <item>device</item>
      <item>fragment</item>
      <item>kernel</item>
      <item>object_data</item>
      <item>ray_data</item>
      <item>thread</item>
      <item>threadgroup</item>
      <item>threadgroup_imageblock</item>
      <item>vertex</item>
    </list>
    <!-- Attributes in plain Metal, but variables in the kernel bodies that MLX wraps. -->
    <list name="variables">
      <item>access</item>
      <item>mem_flags</item>
      <item>metal</item>
      <item>precise</item>
      <item>simdgroup_index_in_threadgroup</item>
      <item>simdgroups_per_threadgroup</item>
      <item>thread_execution_width</item>
      <item>thread_index_in_simdgroup</item>
      <item>thread_index_in_threadgroup</item>
      <item>thread_position_in_grid</item>
      <item>thread_position_in_threadgroup</item>
      <item>threadgroup_position_in_grid</item>
      <item>threadgroups_per_grid</item>
      <item>threads_per_grid</item>
      <item>threads_per_simdgroup</item>
      <item>threads_per_threadgroup</item>
    </list>
    <list name="types">
      <item>atomic</item>
      <item>atomic_bool</item>
      <item>atomic_float</item>
      <item>atomic_int</item>
      <item>atomic_uint</item>
      <item>bfloat</item>
      <item>bfloat2</item>
      <item>bfloat3</item>
      <item>bfloat4</item>
      <item>bool2</item>
      <item>bool3</item>
      <item>bool4</item>
      <item>char2</item>
      <item>char3</item>
      <item>char4</item>
      <item>depth2d</item>
      <item>depth2d_array</item>
      <item>depthcube</item>
      <item>float2</item>
      <item>float2x2</item>
      <item>float2x3</item>
      <item>float2x4</item>
      <item>float3</item>
      <item>float3x2</item>
      <item>float3x3</item>
      <item>float3x4</item>
      <item>float4</item>
      <item>float4x2</item>
      <item>float4x3</item>
      <item>float4x4</item>
      <item>half</item>
      <item>half2</item>
      <item>half2x2</item>
      <item>half2x3</item>
      <item>half2x4</item>
      <item>half3</item>
      <item>half3x2</item>
      <item>half3x3</item>
      <item>half3x4</item>
      <item>half4</item>
      <item>half4x2</item>
      <item>half4x3</item>
      <item>half4x4</item>
      <item>int2</item>
      <item>int3</item>
      <item>int4</item>
      <item>long2</item>
      <item>long3</item>
      <item>long4</item>
      <item>packed_float2</item>
      <item>packed_float3</item>
      <item>packed_float4</item>
      <item>packed_half2</item>
      <item>packed_half3</item>
      <item>packed_half4</item>
      <item>packed_int2</item>
      <item>packed_int3</item>
      <item>packed_int4</item>
      <item>packed_uint2</item>
      <item>packed_uint3</item>
      <item>packed_uint4</item>
      <item>sampler</item>
      <item>short2</item>
      <item>short3</item>
      <item>short4</item>
      <item>simdgroup_bfloat8x8</item>
      <item>simdgroup_float8x8</item>
      <item>simdgroup_half8x8</item>
      <item>simdgroup_matrix</item>
      <item>texture1d</item>
      <item>texture1d_array</item>
      <item>texture2d</item>
      <item>texture2d_array</item>
      <item>texture2d_ms</item>
      <item>texture3d</item>
      <item>texture_buffer</item>
      <item>texturecube</item>
      <item>uchar</item>
      <item>uchar2</item>
      <item>uchar3</item>
      <item>uchar4</item>
      <item>uint</item>
      <item>uint2</item>
      <item>uint3</item>
      <item>uint4</item>
      <item>ulong</item>
      <item>ulong2</item>
      <item>ulong3</item>
      <item>ulong4</item>
      <item>ushort</item>
      <item>ushort2</item>
      <item>ushort3</item>
      <item>ushort4</item>
    </list>
    <list name="functions">
      <item>as_type</item>
      <item>atomic_compare_exchange_weak_explicit</item>
      <item>atomic_exchange_explicit</item>
      <item>atomic_fetch_add_explicit</item>
      <item>atomic_fetch_and_explicit</item>
      <item>atomic_fetch_max_explicit</item>
      <item>atomic_fetch_min_explicit</item>
      <item>atomic_fetch_or_explicit</item>
      <item>atomic_fetch_sub_explicit</item>
      <item>atomic_fetch_xor_explicit</item>
      <item>atomic_load_explicit</item>
      <item>atomic_store_explicit</item>
      <item>discard_fragment</item>
      <item>make_filled_simdgroup_matrix</item>
      <item>quad_all</item>
      <item>quad_and</item>
      <item>quad_any</item>
      <item>quad_ballot</item>
      <item>quad_broadcast</item>
      <item>quad_max</item>
      <item>quad_min</item>
      <item>quad_or</item>
      <item>quad_prefix_exclusive_sum</item>
      <item>quad_prefix_inclusive_sum</item>
      <item>quad_product</item>
      <item>quad_shuffle</item>
      <item>quad_shuffle_down</item>
      <item>quad_shuffle_up</item>
      <item>quad_shuffle_xor</item>
      <item>quad_sum</item>
      <item>quad_xor</item>
      <item>simd_all</item>
      <item>simd_and</item>
      <item>simd_any</item>
      <item>simd_ballot</item>
      <item>simd_broadcast</item>
      <item>simd_max</item>
      <item>simd_min</item>
      <item>simd_or</item>
      <item>simd_prefix_exclusive_sum</item>
      <item>simd_prefix_inclusive_sum</item>
      <item>simd_product</item>
      <item>simd_shuffle</item>
      <item>simd_shuffle_down</item>
      <item>simd_shuffle_up</item>
      <item>simd_shuffle_xor</item>
      <item>simd_sum</item>
      <item>simd_xor</item>
      <item>simdgroup_barrier</item>
      <item>simdgroup_load</item>
      <item>simdgroup_multiply</item>
      <item>simdgroup_multiply_accumulate</item>
      <item>simdgroup_store</item>
      <item>threadgroup_barrier</item>
    </list>
    <!-- Also common names for variables, so coloured only where they are called. -->
    <list name="math">
      <item>abs</item>
      <item>acos</item>
      <item>acosh</item>
      <item>all</item>
      <item>any</item>
      <item>asin</item>
      <item>asinh</item>
      <item>atan</item>
      <item>atan2</item>
      <item>atanh</item>
      <item>ceil</item>
      <item>clamp</item>
      <item>clz</item>
      <item>copysign</item>
      <item>cos</item>
      <item>cosh</item>
      <item>cross</item>
      <item>ctz</item>
      <item>determinant</item>
      <item>distance</item>
      <item>dot</item>
      <item>exp</item>
      <item>exp10</item>
      <item>exp2</item>
      <item>fabs</item>
      <item>floor</item>
      <item>fma</item>
      <item>fmax</item>
      <item>fmin</item>
      <item>fmod</item>
      <item>fract</item>
      <item>isfinite</item>
      <item>isinf</item>
      <item>isnan</item>
      <item>length</item>
      <item>log</item>
      <item>log10</item>
      <item>log2</item>
      <item>max</item>
      <item>min</item>
      <item>mix</item>
      <item>normalize</item>
      <item>popcount</item>
      <item>pow</item>
      <item>powr</item>
      <item>reflect</item>
      <item>rint</item>
      <item>round</item>
      <item>rsqrt</item>
      <item>saturate</item>
      <item>select</item>
      <item>sign</item>
      <item>sin</item>
      <item>sincos</item>
      <item>sinh</item>
      <item>smoothstep</item>
      <item>sqrt</item>
      <item>step</item>
      <item>tan</item>
      <item>tanh</item>
      <item>transpose</item>
      <item>trunc</item>
    </list>
    <list name="constants">
      <item>HUGE_VALF</item>
      <item>INFINITY</item>
      <item>MAXFLOAT</item>
      <item>MAXHALF</item>
      <item>M_E_F</item>
      <item>M_PI_F</item>
      <item>M_SQRT1_2_F</item>
      <item>M_SQRT2_F</item>
      <item>NAN</item>
      <item>__METAL_VERSION__</item>
      <item>mem_device</item>
      <item>mem_none</item>
      <item>mem_texture</item>
      <item>mem_threadgroup</item>
      <item>memory_order_relaxed</item>
      <item>memory_order_seq_cst</item>
    </list>
    <!-- For completion only. -->
    <list name="c++ keywords">
      <include>control flow##GPU Common</include>
      <include>keywords##GPU Common</include>
      <include>modifiers##GPU Common</include>
      <include>c++ types##GPU Common</include>
    </list>

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <IncludeRules context="Punctuation And Literals##GPU Common"/>
        <IncludeRules context="C++ Words##GPU Common"/>
        <keyword String="qualifiers" attribute="Qualifier"/>
        <keyword String="types" attribute="Type"/>
        <keyword String="variables" attribute="Built-in"/>
        <keyword String="functions" attribute="Function"/>
        <keyword String="constants" attribute="Constant"/>
        <keyword String="math" lookAhead="true" context="Function If Called##GPU Common"/>
        <RegExpr String="\b[A-Za-z]\w*+(?&lt;=_t)" attribute="Type"/>
        <DetectIdentifier/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Qualifier" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Built-in" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Type" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Function" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
      <comment name="multiLine" start="/*" end="*/" region="Comment"/>
    </comments>
    <keywords casesensitive="true" additionalDeliminator="#&quot;'"/>
  </general>
</language>
