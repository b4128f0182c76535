import * as cc from 'cc';
import * as THREE from 'three';

Object.assign(window, { cc, THREE });
